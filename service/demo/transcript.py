"""Saves all that was sent and posted in a demo."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from parsers.markup import read_markup
from service.demo.demo_game import DemoError, DemoGame

OUR_FILES = "[0-9][0-9][0-9][0-9]-to-*.eml"


@contextmanager
def transcribed(game: DemoGame, folder: Path | None) -> Iterator[None]:
    """Writes at the end of the block, even a failed one: that is when a transcript is needed most."""
    if folder is None:
        yield
        return
    _attempt(_clear, folder)  # A bad folder is found before a game is played in vain.
    try:
        yield
    finally:
        _attempt(partial(_write, game), folder)


def _attempt(step: Callable[[Path], None], folder: Path) -> None:
    try:
        step(folder)
    except OSError:
        raise DemoError("cannot_write", folder=folder) from None


def _clear(folder: Path) -> None:
    """The letters of an earlier, longer game must not stay among this one's."""
    (folder / "mail").mkdir(parents=True, exist_ok=True)
    (folder / "forum.jsonl").write_bytes(b"")
    for old in (folder / "mail").glob(OUR_FILES):
        old.unlink()


def _write(game: DemoGame, folder: Path) -> None:
    for number, logged in enumerate(game.mail_log.letters, start=1):
        name = f"{number:04}-to-{logged.recipient.partition('@')[0]}.eml"
        (folder / "mail" / name).write_bytes(logged.raw)
    board = game.world.connections.open_board(game.game_id)
    with (folder / "forum.jsonl").open("w", encoding="utf-8") as file:
        for post in board.read_since(datetime.fromtimestamp(0, UTC)).posts:
            row = {
                "id": post.id,
                "author": post.author,
                "posted_at": post.posted_at.isoformat(),
                "precision": post.precision,
                "text": read_markup(post.body, post.markup).text,
            }
            print(json.dumps(row, ensure_ascii=False), file=file)
