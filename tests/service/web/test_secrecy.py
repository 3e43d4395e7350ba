"""Every route, tried by everyone who has no right to it. A new route joins the walk by being registered."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from service.play.intake.pages import write_in_room
from service.play.master import morning, players
from service.play.setup.create import Player
from service.play.setup.invitations import invite_master, open_invitations
from service.play.setup.masters import add_master
from service.play.setup.own_rulebooks import add_rulebook
from service.play.setup.seating import keep_reserve, signup_of
from service.play.setup.series import describe_series, series_of
from service.play.setup.signup import apply
from service.rulebooks.ready import ready_rulebook
from service.store.models import Base, Message
from tests.support.browser import visitor
from tests.support.club import ACCOUNT, MASTER_EMAIL

PLAYER = "Олег"
APPLICANT = ["Аглая", "aglaya@example.com", "Могу только по вечерам"]
PRIVATE_WORDS = [
    *APPLICANT,
    "Для Глеба",
    "Тайная задумка",
    "Сидим тихо",
    "Рассказ до поры",
    "Вера из Твери",
    "Шпионю за Димой",
    "слежка: Дима",
]
HIS_OWN_ROLE = "armored"


def surround(tx):
    """A reserve, a public series, an invitation and a rulebook of his own."""
    signup = keep_reserve(tx)
    signup.is_open = True
    apply(tx.session, signup, tx.now, Player(*APPLICANT[:2], note=APPLICANT[2]))
    describe_series(tx.session, tx.game.master_id, "Наши игры", public=True)
    invite_master(tx.session, tx.now, "Для Глеба")
    add_rulebook(
        tx.session, tx.game.master_id, replace(ready_rulebook("city"), name="Тайная задумка"), tx.now
    )


@pytest.fixture
def secrets(club, night):
    """What nobody but the hosts may see, in a game that is well under way."""
    night.reply("Юля", "Шпионю за Димой")
    night.reply("Дима", "Защищаю Лену или Юлю")
    night.do(lambda tx: write_in_room(tx, tx.seat("Лена"), "Сидим тихо"))
    night.do(lambda tx: players.set_note(tx, tx.seat("Инна"), "Вера из Твери"))
    night.do(morning.set_story, "Рассказ до поры")

    night.do(surround)

    def collect(tx):
        applicant = signup_of(tx).applicants[0]
        others = [seat for seat in tx.game.seats if seat.name != PLAYER]
        roles = {card.role for card in tx.state.cards.values()} - {HIS_OWN_ROLE}
        master = tx.game.master
        return [
            *PRIVATE_WORDS,
            *map(tx.narrator.role, roles),
            *(secret for seat in others for secret in (seat.email, seat.code, seat.link)),
            *(tx.game.secret, master.password_hash, master.mailbox.sealed_password, MASTER_EMAIL),
            *(applicant.token, applicant.email_token, open_invitations(tx.session, tx.now)[0].token),
            str(club.world.data_dir),
        ]

    return night.see(collect)


@pytest.fixture(params=["stranger", "player", "another game's master"])
def outsider(request, club, app, night):
    client = visitor(app)
    if request.param == "player":
        link = night.see(lambda tx: tx.seat(PLAYER).link)
        assert client.get(f"/l/{link}", follow_redirects=True).status_code == 200
    elif request.param != "stranger":
        with club.world.db.write() as session:
            add_master(session, "anna", "long enough")
        client.log_in("anna", "long enough")
        assert client.get("/").status_code == 200
    return client


def routes(app, game):
    """Each route's method and path, aimed at this game. Those that log the visitor out come last."""
    letter = game.see(lambda tx: tx.session.scalar(select(Message.id).order_by(Message.id.desc())))
    known = {
        "game_id": game.id,
        "slug": game.see(lambda tx: tx.game.slug),
        "message_id": letter,
        "signup_slug": game.see(lambda tx: signup_of(tx).slug),
        "series_slug": game.see(lambda tx: series_of(tx.session, tx.game.master_id).slug),
        "section": "roles",
        "token": "not-a-token",
        "link": "not-a-link",
        "filename": "site.css",
    }
    urls = app.url_map.bind("localhost")
    for rule in sorted(app.url_map.iter_rules(), key=lambda rule: rule.endpoint.endswith("leave")):
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield (
                method,
                urls.build(rule.endpoint, {name: known.get(name, 1) for name in rule.arguments}, method),
            )


def walk(app, game, client):
    for method, path in routes(app, game):
        yield path, client.get(path) if method == "GET" else client.send(path, follow=False)


def everything_stored(club):
    with club.world.db.read() as session:
        return [session.execute(select(table)).all() for table in Base.metadata.sorted_tables]


def test_no_route_tells_an_outsider_a_secret(app, night, secrets, outsider):
    for path, answer in walk(app, night, outsider):
        shown = f"{answer.headers}{answer.text}"
        assert answer.status_code < 500, path
        if path != "/games/new":  # A blank form, which lists every role of the rules.
            assert [secret for secret in secrets if secret in shown] == [], path


def test_a_games_console_is_shut_to_an_outsider_and_he_can_change_nothing(
    club, app, night, secrets, outsider
):
    before = everything_stored(club)
    for method, path in routes(app, night):
        if path.startswith((f"/games/{night.id}", "/signups/", "/rulebooks/1")):
            answer = outsider.get(path) if method == "GET" else outsider.send(path, follow=False)
            assert answer.status_code == 404 or answer.location.startswith("/login"), path
    assert everything_stored(club) == before


def test_the_same_walk_shows_the_secrets_to_the_master_but_never_a_password(
    club, app, night, secrets, master
):
    """Or the walks above would prove nothing."""
    shown = "".join(master.get(path).text for method, path in routes(app, night) if method == "GET")
    assert [words for words in PRIVATE_WORDS if words not in shown] == []
    assert f'"{ACCOUNT.password}"' not in shown
    assert night.see(lambda tx: tx.game.master.mailbox.sealed_password) not in shown


def test_an_empty_form_never_breaks_a_route(app, night, secrets, master):
    assert [path for path, answer in walk(app, night, master) if answer.status_code >= 500] == []
