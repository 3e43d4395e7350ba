from service.mail.providers import GMAIL, MAIL_RU, YANDEX, provider_for


def test_a_provider_is_found_by_the_address():
    addresses = ["a@YA.ru", "a@bk.ru", "a@gmail.com", "a@gmail.com.example"]
    assert [provider_for(address) for address in addresses] == [YANDEX, MAIL_RU, GMAIL, None]
