"""The running service on loopback: the real worker, Dovecot, an SMTP server and the built-in board."""

import gc
import multiprocessing
import resource
import statistics
import tempfile
import threading
import time
import timeit
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

from sqlalchemy import func, insert, select, update

from engine.state import Card
from service.play.intake.pages import send_order
from service.store.models import Channel, Delivery, Letter, Message, Outcome, Post, Reason, Status
from service.web.app import create_app
from service.worker.loop import Worker
from tests.support.club import LOGIN, MONDAY, PASSWORD, address_of
from tests.support.dovecot import Dovecot
from tests.support.real_club import RealClub
from tests.support.smtp import SmtpServer

NIGHT = {
    "Юля": (Card("town", "spy"), "Шпионю за Димой"),
    "Олег": (Card("town", "guard"), "Охраняю Юлю"),
    "Инна": (Card("town", "vizier"), "Проверяю Лену, результат пусть получит Олег"),
    "Паша": (Card("town", "pickpocket"), "Краду голос у Игоря"),
    "Катя": (Card("town", "concubine"), "Иду к Мише"),
    "Миша": (Card("town", "poisoner"), "Травлю Сергея"),
    "Игорь": (Card("town", "executioner"), "Казню Пашу"),
    "Наташа": (Card("town", "hypnotist"), "Меняю голос Димы на Игоря"),
    "Дима": (Card("mafia", "judge"), "Стреляю в Катю"),
    "Лена": (Card("mafia", "advocate"), "Отмазываю Диму"),
    "Сергей": (Card("mafia", "avenger"), "Забираю с собой Инну"),
}
RECEIPTS = 40
MORNINGS = 5
REPEATS = 60


@contextmanager
def club_at_night(games):
    """Games of 11, each with all its votes and night orders in, five minutes into the night."""
    with tempfile.TemporaryDirectory() as folder:
        club = RealClub(Path(folder))
        club.mail.send = lambda letter: None
        club.games = []
        for number in range(games):
            # The alias gives each game a roster, and so a parser, of its own.
            game = club.new_game(
                {name: card for name, (card, _) in NIGHT.items()},
                title=f"Игра {number}",
                calendar={"review": "0", "mail_lag": "0"},
                options={"autopilot": True},
            )
            game.do(lambda tx, n=number: setattr(tx.seat("Юля"), "aliases", [f"Juliet{n}"]))
            game.all_vote("Паша")
            club.games.append(game)
        club.at("21:01")
        for game in club.games:
            with club.world.change(game.id) as tx:
                for name, (_, order) in NIGHT.items():
                    send_order(tx, tx.seat(name), order)
        club.at("21:05")
        yield club
        club.world.close()


def _connect(club, smtp):
    """Moving to the real servers is a change of mailbox, and the notices of that are not what is timed."""
    club.connect(smtp)
    with club.world.db.write() as session:
        for row in (Letter, Post):
            session.execute(update(row).where(row.status == Delivery.PENDING).values(status=Delivery.DROPPED))


@contextmanager
def working(club):
    club.clock.run()
    worker = Worker(club.world)
    thread = threading.Thread(target=worker.run)
    thread.start()
    time.sleep(2)
    try:
        yield
    finally:
        worker.stop()
        thread.join()


def receipt_latencies(smtp, dovecot):
    """From the end of IMAP APPEND to the SMTP server's having the receipt."""
    with club_at_night(1) as club:
        _connect(club, smtp)
        codes = club.games[0].see(lambda tx: {seat.name: seat.code for seat in tx.game.seats})
        writers = [name for name in NIGHT if name != "Дима"]
        with working(club):
            for number in range(RECEIPTS):
                name, expected = writers[number % len(writers)], len(smtp.letters) + 1
                raw = f"From: {address_of(name)}\r\nSubject: Re: #{codes[name]}\r\n\r\n{NIGHT[name][1]}\r\n"
                dovecot.deliver(raw.encode(), club.clock())
                delivered = time.perf_counter()
                smtp.wait_for(expected)
                yield time.perf_counter() - delivered
                time.sleep(1 + number % 7 / 10)  # To meet the worker at every point of its cycle.


def mornings(account, games):
    """Seconds from the night's deadline until every letter and post is out, and the peak memory in MB."""
    with club_at_night(games) as club:
        _connect(club, SimpleNamespace(account=lambda: account))
        with working(club):
            club.clock.skip_to(club.world, club.moment("23:00:01"))
            started = time.perf_counter()
            while not _all_out(club, games):
                time.sleep(0.05 if games < 100 else 0.25)
            took = time.perf_counter() - started
    return took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def _all_out(club, games):
    with club.world.db.read() as session:
        pending = (
            session.scalar(select(row.id).where(row.status == Delivery.PENDING)) for row in (Letter, Post)
        )
        return session.scalar(select(func.count(Outcome.id))) == games and not any(pending)


def costs_with(smtp, messages):
    """Milliseconds for an idle poll and for the console's main page, with this many posts stored."""
    with club_at_night(1) as club:
        _connect(club, smtp)
        _store_talk(club, messages)
        app = create_app(club.world)
        app.config["WTF_CSRF_ENABLED"] = False
        client = app.test_client()
        client.post("/login", data={"login": LOGIN, "password": PASSWORD})

        def poll():
            with club.world.change(club.games[0].id) as tx:
                tx.thread().poll_at = tx.now
            club.work()

        def page():
            assert client.get(f"/games/{club.games[0].id}").status_code == 200

        return _median_ms(poll), _median_ms(page)


def _store_talk(club, count):
    """In the very game and phase that are looked at: half of them posts, half letters."""
    with club.world.change(club.games[0].id) as tx:
        seats, thread = tx.game.seats, tx.thread()
        rows = [
            {
                "source": f"thread-{thread.id}" if number % 2 else "mailbox-1",
                "key": f"old-{number}",
                "channel": Channel.THREAD if number % 2 else Channel.MAIL,
                "thread_id": thread.id if number % 2 else None,
                "stamp": MONDAY + timedelta(milliseconds=number),
                "seen_at": MONDAY,
                "text": "Надо подумать. " * 10,
                "game_id": tx.game.id,
                "seat_id": seats[number % len(seats)].id,
                "phase_id": tx.phase.id,
                "status": Status.IGNORED,
                "reason": Reason.TALK,
            }
            for number in range(count)
        ]
        tx.session.execute(insert(Message), rows)


def _median_ms(job):
    job()
    gc.collect()
    return 1000 * statistics.median(timeit.repeat(job, number=1, repeat=REPEATS))


def _apart(smtp, games):
    """In a process of its own, so that the memory is the worker's and not the servers'."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(mornings, (smtp.account(), games))


def _show(what, figure):
    print(f"{what:52}{figure}", flush=True)


def main():
    with Dovecot() as dovecot, SmtpServer(dovecot) as smtp:
        latency = statistics.quantiles(receipt_latencies(smtp, dovecot), n=20)[-1]
        _show("letter delivered to receipt sent, 95th percentile", f"{latency:.2f} s")
    with Dovecot() as dovecot, SmtpServer(dovecot) as smtp:
        worst = max(_apart(smtp, 1)[0] for _ in range(MORNINGS))
        _show(f"morning due to all out, worst of {MORNINGS}", f"{worst:.2f} s")
        (few, _), (many, memory) = _apart(smtp, 20), _apart(smtp, 200)
        _show("200 games with one deadline", f"{many:.1f} s, {memory:.0f} MB")
        _show("that beside 20 games", f"{many / few:.1f}x ({few:.1f} s)")
        small, large = costs_with(smtp, 1_000), costs_with(smtp, 100_000)
        for what, before, after in zip(("idle poll", "console page"), small, large, strict=True):
            _show(f"{what}, 100,000 messages beside 1,000", f"{after / before:.2f}x ({after:.1f} ms)")


if __name__ == "__main__":
    main()
