from concurrent.futures import ThreadPoolExecutor

from service.store.vault import Vault, create_key


def new_vault(key_file):
    create_key(key_file)
    return Vault(key_file)


def test_a_secret_is_opened_only_by_the_key_that_sealed_it(tmp_path):
    sealed = new_vault(tmp_path / "key").seal("пароль")
    assert new_vault(tmp_path / "key").unseal(sealed) == "пароль"
    assert new_vault(tmp_path / "other").unseal(sealed) == ""


def test_first_starts_at_once_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len({vault.key for vault in pool.map(new_vault, [tmp_path / "key"] * 8)}) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["key"]
