"""`nochnik forum read`: a thread as the game would see it."""

import json
import re
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo

import typer

from parsers.markup import read_markup
from service.cli.output import fail, new_app
from service.forums.client import MAX_REPLY_BYTES
from service.forums.dates import BoardZone, find_zone
from service.forums.faults import explain
from service.forums.outside import ENGINES, open_forum, read_saved_page
from service.forums.ports import ForumError, ForumFault, ForumPost, ThreadAddress
from service.texts.render import phrase, render

DEFAULT_ZONE = ThreadAddress(url="").timezone
BEFORE_ANY_POST = datetime(1970, 1, 1, tzinfo=UTC)


def say(code: str, /, **facts: Any) -> str:
    return phrase("cli/forum", code, **facts)


app = new_app()
# With a callback, `read` stays a subcommand although it is the only one.
app.callback(help=say("about"))(lambda: None)


@app.command(help=say("read"))
def read(
    source: Annotated[str, typer.Argument(help=say("source"))],
    engine: Annotated[str | None, typer.Option(help=say("engine", engines=ENGINES))] = None,
    timezone: Annotated[str | None, typer.Option(help=say("timezone", default=DEFAULT_ZONE))] = None,
    as_json: Annotated[bool, typer.Option("--json", help=say("json"))] = False,
) -> None:
    zone = find_zone(timezone or DEFAULT_ZONE) or fail(say("unknown_zone", zone=timezone))
    reader = _read_thread if re.match(r"\s*[a-zA-Z]{2,}://", source) else _read_file
    try:
        posts = reader(source, engine and _engine_key(engine), zone, insisted=timezone is not None)
    except ForumError as error:
        fail(say("login_page") if error.fault == ForumFault.LOGIN_NEEDED else explain(error))
    rows = [_row(post) for post in posts]
    if as_json:
        for row in rows:
            typer.echo(json.dumps(row, ensure_ascii=False))
    else:
        times = [post.posted_at.astimezone(zone) for post in posts]
        typer.echo(render("cli/forum_table.j2", rows=rows, times=times, zone=zone.key))


def _engine_key(name: str) -> str:
    """People write an engine's name with its version or its domain: phpBB3, XenForo 2, mybb.ru."""
    key = name.lower().rstrip("0123456789 ._-").removesuffix(".ru").removeprefix("django-")
    return key if key in ENGINES else fail(say("unknown_engine", engine=name, engines=ENGINES))


def _read_thread(url: str, engine: str | None, zone: ZoneInfo, *, insisted: bool) -> tuple[ForumPost, ...]:
    with closing(open_forum(ThreadAddress(url, engine, zone.key), insist_on_zone=insisted)) as forum:
        return forum.read_since(BEFORE_ANY_POST).posts


def _read_file(name: str, engine: str | None, zone: ZoneInfo, *, insisted: bool) -> tuple[ForumPost, ...]:
    path = Path(name)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_REPLY_BYTES + 1)
        saved_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except OSError:
        fail(say("unreadable", path=name))
    if not content.strip():
        fail(say("empty", path=name))
    if len(content) > MAX_REPLY_BYTES:
        raise ForumError(ForumFault.TOO_LARGE)
    return read_saved_page(content, saved_at, BoardZone(zone, insisted), engine)


def _row(post: ForumPost) -> dict[str, Any]:
    return {
        "id": post.id,
        "author": post.author,
        "posted_at": post.posted_at.isoformat(),
        "precision": post.precision,
        "text": read_markup(post.body, post.markup).text,
        "author_id": post.author_id,
        "edited": post.edited,
    }
