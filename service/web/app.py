"""The web application: the console, the set-up pages and the players' pages."""

from flask import Flask, Response
from jinja2 import StrictUndefined
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.routing import IntegerConverter, Map

from service.play.core.transaction import phase_title
from service.play.core.world import World
from service.texts.grammar import capital, plural
from service.texts.render import TEMPLATES
from service.upkeep.disk import disk_warning
from service.upkeep.health import STALLED, worker_is_alive
from service.web import (
    community,
    console,
    context,
    editor,
    failures,
    login,
    players,
    safety,
    sent_forms,
    setup,
)


class RowId(IntegerConverter):
    """A number too large for the database is a wrong address, not an error of ours."""

    regex = r"[0-9]{1,10}"

    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, max=context.LARGEST_ID)


def create_app(world: World) -> Flask:
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=TEMPLATES / "web" / "static")
    app.extensions["world"] = world
    app.url_map.converters["int"] = RowId
    _set_up_templates(app, world)
    safety.protect(app, world)
    sent_forms.act_once(app)
    failures.explain(app)
    _add_health_check(app, world)
    for room in (login, console, setup, editor, players, community):
        app.register_blueprint(room.blueprint)
    return app


def _set_up_templates(app: Flask, world: World) -> None:
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters |= {"capital": capital, "plural": plural, "phase_title": phase_title}
    app.jinja_env.globals |= {
        "current_master": context.current_master,
        "shown_refusals": context.shown_refusals,
        "was_sent": context.was_sent,
        "disk_warning": lambda: disk_warning(world.data_dir),
    }


def _add_health_check(app: Flask, world: World) -> None:
    started = world.now()

    @app.get("/healthz")
    def healthz() -> Response:
        try:
            working = worker_is_alive(world) or world.now() - started < STALLED
        except SQLAlchemyError:
            return Response("database\n", 503, mimetype="text/plain")
        return Response("ok\n" if working else "worker\n", 200 if working else 503, mimetype="text/plain")
