import pytest

from tests.service.cli.test_game import nochnik
from tests.support.telegram import TOKEN


@pytest.fixture
def run(club):
    return lambda *words, **how: nochnik(*words, "--data-dir", club.world.data_dir, **how)


def test_a_bot_is_connected_from_standard_input_and_its_token_is_sealed(club, game, telegram, run):
    assert "nochnik telegram set" in run("game", "links", game.id, "--telegram").stderr

    result = run("telegram", "set", "--api-url", telegram.url, stdin=f"{TOKEN}\n")

    assert (result.exit_code, "https://t.me/nochnik_test_bot?start=" in result.stdout) == (0, True)
    stored = b"".join(path.read_bytes() for path in club.world.data_dir.glob("nochnik.db*"))
    assert TOKEN.encode() not in stored + result.output.encode()
    links = dict(line.split("\t") for line in run("game", "links", game.id, "--telegram").stdout.splitlines())
    assert len(set(links.values())) == 7
    assert links["Юля"].startswith("https://t.me/nochnik_test_bot?start=")


def test_a_bot_that_does_not_work_is_not_stored(telegram, run):
    result = run("telegram", "set", "--api-url", telegram.url, stdin="1:wrong\n")

    assert (result.exit_code, "не принял токен" in result.stderr) == (1, True)
    assert "не подключён" in run("telegram", "check").stderr
