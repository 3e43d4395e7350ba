"""A form that is sent twice is acted on once, on every page and with no script.

Each page gives its forms a fresh `once` field. The same fields sent again from the same page get the
first answer again. Only a redirect is remembered, since that is how every route says that it is done:
a form that was refused may be tried again as it is.
"""

import hashlib
import secrets
import threading
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from flask import Flask, Response, current_app, flash, g, request, session

from service.texts.render import phrase
from service.web.context import current_world

FIELD = "once"
MOST_REMEMBERED = 5000
SECOND_TAP = timedelta(minutes=1)  # Later than this he may mean it, and is told that nothing was done.


@dataclass(frozen=True)
class Redirect:
    body: bytes
    status: int
    headers: list[tuple[str, str]]
    session: dict[str, Any]  # A browser that sends again has dropped the first answer's cookie.
    at: datetime


@dataclass
class SentForm:
    turn: threading.Lock = field(default_factory=threading.Lock)
    answer: Redirect | None = None


class SentForms:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._forms: dict[bytes, SentForm] = {}

    def find(self, key: bytes) -> SentForm:
        with self._lock:
            if len(self._forms) > MOST_REMEMBERED:
                del self._forms[next(iter(self._forms))]
            return self._forms.setdefault(key, SentForm())


def act_once(app: Flask) -> None:
    """Call it after the CSRF check is set up, which must come first."""
    app.extensions["sent_forms"] = SentForms()
    app.before_request(_answer_again)
    app.after_request(_remember)
    app.teardown_request(_let_the_next_in)
    app.jinja_env.globals |= {
        "page_token": _page_token,
        "form_taken": _form_taken,
        "answers_form": _answers_form,
    }


def _page_token() -> str:
    token: str = g.setdefault("page_token", secrets.token_hex(16))
    return token


def _form_taken() -> str | None:
    """The path of the form that has just been acted on, so that the page's script drops its draft."""
    taken: str | None = session.pop("taken", None)
    return taken


def _answers_form() -> str | None:
    """For a page that answers a POST: "here" if its address can be opened too, or else "elsewhere"."""
    if request.method != "POST":
        return None
    return "here" if current_app.url_map.bind("").test(request.path, "GET") else "elsewhere"


def _answer_again() -> Response | None:
    if request.method != "POST" or not request.form.get(FIELD):
        return None
    sent: SentForm = current_app.extensions["sent_forms"].find(_fingerprint())
    sent.turn.acquire()  # The first may still be under way.
    g.sent_form = sent
    if sent.answer is None:
        return None
    if current_world().now() - sent.answer.at < SECOND_TAP:
        session.update(sent.answer.session)
    else:
        flash(phrase("web/forms", "sent_before"), "warn")
    return Response(sent.answer.body, sent.answer.status, sent.answer.headers)


def _remember(response: Response) -> Response:
    sent: SentForm | None = g.get("sent_form")
    if sent and not sent.answer and response.location and not g.get("turned_away"):
        session["taken"] = request.path
        sent.answer = Redirect(
            response.get_data(),
            response.status_code,
            list(response.headers),
            dict(session),
            current_world().now(),
        )
    return response


def _let_the_next_in(_error: BaseException | None) -> None:
    if sent := g.pop("sent_form", None):
        sent.turn.release()


def _fingerprint() -> bytes:
    """The fields include the CSRF token, so only the browser that sent a form can get its answer."""
    fields = sorted(request.form.items(multi=True))
    digest = hashlib.sha256(repr((request.full_path, fields)).encode())
    for _, file in request.files.items(multi=True):
        digest.update(file.stream.read())
        file.stream.seek(0)
    return digest.digest()
