"""Error pages. They never quote the error, so they cannot leak what it was about."""

from flask import Flask, Response, render_template, session
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from service.upkeep.storage_errors import storage_trouble
from service.web.context import current_world


def explain(app: Flask) -> None:
    # Flask logs any other exception and hands it here as a 500.
    app.register_error_handler(HTTPException, _error_page)


def _error_page(error: HTTPException) -> Response:
    original = getattr(error, "original_exception", None)
    if original and (trouble := storage_trouble(original, current_world().data_dir)):
        # The remedy names a folder, so it is for masters. The database cannot be asked who this is.
        remedy = str(trouble) if "master" in session else None
        return Response(render_template("web/error.html", cause="storage", remedy=remedy), 503)
    cause = "stale_form" if isinstance(error, CSRFError) else error.code
    page = render_template("web/error.html", cause=cause, remedy=None)
    return Response(page, error.code, error.get_headers())
