"""What every response gets, whichever page made it: safe cookies, CSRF checks and strict headers."""

import hashlib
import hmac
from datetime import timedelta

from flask import Flask, Response, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf import CSRFProtect

from service.play.core.world import World
from service.web.context import is_https

LARGEST_REQUEST = 2 * 1024 * 1024
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Other sites learn nothing, and the CSRF check still gets the referrer that it needs on HTTPS.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}


class Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """The installation's address may change while the service runs."""
        # Flask asks at every response, and most set no cookie: those must not need the database.
        return session.modified and is_https()


def protect(app: Flask, world: World) -> None:
    app.config.update(
        SECRET_KEY=_derive(world, "sessions"),
        # Cookies ignore ports, so a demo would otherwise log the master out of his real console.
        SESSION_COOKIE_NAME=f"nochnik-{_derive(world, 'cookie name')[:6]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=60),
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST,
        WTF_CSRF_TIME_LIMIT=None,  # A page may stay open all night.
    )
    app.session_interface = Sessions()
    CSRFProtect(app)
    app.after_request(_add_headers)


def _derive(world: World, purpose: str) -> str:
    return hmac.new(world.vault.key, purpose.encode(), hashlib.sha256).hexdigest()


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    if request.endpoint != "static":
        response.headers.setdefault("Cache-Control", "no-store")
    return response
