"""From an empty data folder to the second morning. The master only clicks; the players write real mail."""

import re
from contextlib import closing
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest
from playwright.sync_api import expect

from service.cli.data import ensure_master
from service.demo.clock import MovableClock
from service.demo.servers import LocalMail
from service.web.app import create_app
from service.wiring import open_world
from service.worker.jobs import poll_everything_soon, work_until_idle
from tests.support.browser import log_in
from tests.support.club import MONDAY, TABLE, address_of


class Outside:
    """All that is not the master's browser: the clock, the worker and the players' mail."""

    def __init__(self, world, clock, mail, inboxes):
        self.world, self.clock, self.mail, self.inboxes = world, clock, mail, inboxes

    def work(self):
        poll_everything_soon(self.world)
        work_until_idle(self.world)

    def skip(self, moment_in):
        with self.world.look(1) as tx:
            moment = moment_in(tx)
        self.clock.skip_to(self.world, moment)
        self.work()

    def pass_deadline(self):
        self.skip(lambda tx: tx.cutoff(tx.phase) + tx.calendar.mail_lag)

    def last_letter(self, name):
        return self.inboxes[address_of(name)].get_body(("plain",)).get_content()

    def write(self, texts):
        for name, text in texts.items():
            reply = EmailMessage()
            reply["From"], reply["To"] = address_of(name), self.mail.account.address
            reply["Subject"] = f"Re: {self.inboxes[address_of(name)]['Subject']}"
            reply.set_content(text)
            self.mail.post(address_of(name), reply.as_bytes())
        self.work()


@pytest.fixture
def outside(tmp_path):
    clock, inboxes = MovableClock(MONDAY), {}

    def keep_latest(recipient, raw):
        inboxes[recipient] = message_from_bytes(raw, policy=policy.default)

    with (
        LocalMail(tmp_path, clock, on_letter=keep_latest) as mail,
        closing(open_world(tmp_path / "data", clock)) as world,
    ):
        yield Outside(world, clock, mail, inboxes)


def click(page, name):
    target = page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    )
    with page.expect_navigation():
        target.first.click()


def connect_mailbox(page, account):
    click(page, "Подключить почту")
    page.get_by_label("Адрес ящика").fill(account.address)
    page.get_by_label("Пароль ящика").fill(account.password)
    page.get_by_label("Другая: указать серверы").check()
    for protocol, server in (("IMAP", account.imap), ("SMTP", account.smtp)):
        page.get_by_label(f"Сервер {protocol}").fill(server.host)
        page.get_by_label(f"Порт {protocol}").fill(str(server.port))
    page.get_by_label("Логин на сервере").fill(account.login)
    page.get_by_label("Файл сертификата").fill(str(account.ca_file))
    click(page, "Проверить и сохранить")


def create_game(page):
    click(page, "Создать игру")
    page.locator("[name=title]").fill("Первая игра")
    page.get_by_label("Список уже есть").check()
    page.get_by_role("radio", name="Великолепный век").check()
    page.locator("[name=roster]").fill("\n".join(f"{name}, {address_of(name)}" for name in TABLE))
    click(page, "Создать игру")
    click(page, "Назначить вручную")
    for name, card in TABLE.items():
        page.get_by_role("combobox", name=name).select_option(f"{card.side}/{card.role}")
    click(page, "Раздать")
    click(page, "Разослать карточки")


def confirm_morning(page, outside):
    outside.work()
    click(page, "Проверить итоги")
    click(page, "Подтвердить итоги")
    outside.skip(lambda tx: tx.due(tx.phase))
    click(page, "Сейчас")


def test_a_new_master_reaches_the_second_morning_by_clicks_alone(outside, visit, capsys):
    ensure_master(outside.world)
    login, password = re.findall(r"(?:логин|пароль): +(\S+)", capsys.readouterr().out)
    page = visit(create_app(outside.world))
    log_in(page, login, password)
    connect_mailbox(page, outside.mail.account)
    create_game(page)
    outside.work()
    assert "Шпион" in outside.last_letter("Юля")
    click(page, "Начать игру")
    click(page, "Да, сделать")
    outside.work()

    outside.write(dict.fromkeys(TABLE, "Голосую против Паши") | {"Паша": "Голосую против Юли"})
    outside.pass_deadline()
    outside.write({"Юля": "Шпионю за Димой или за Леной"})
    outside.pass_deadline()
    click(page, "Сейчас")
    click(page, "Засчитать — слежка: Дима")
    confirm_morning(page, outside)
    expect(page.locator("#clock")).to_contain_text("День 2 · в игре 6 из 7")
    assert "Адвокат" in outside.last_letter("Юля")

    living = [name for name in TABLE if name != "Паша"]
    outside.write(dict.fromkeys(living, "Голосую против Димы") | {"Дима": "Голосую против Юли"})
    outside.pass_deadline()
    outside.write({"Юля": "Шпионю за Леной", "Лена": "Лена стреляет в Инну"})
    outside.pass_deadline()
    click(page, "Сейчас")
    confirm_morning(page, outside)
    expect(page.locator("#clock")).to_contain_text("День 3 · в игре 4 из 7")
    click(page, "Страница игры")
    expect(page.get_by_text("Ночь 2: итоги")).to_be_visible()
