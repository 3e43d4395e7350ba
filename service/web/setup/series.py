"""The master's own view of his series, and whether others may see it."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from service.play.setup.series import describe_series, played_games, player_records, series_of
from service.web.context import Attempt, current_master, current_world, site_url
from service.web.setup.words import done, typed

pages = Blueprint("series", __name__, url_prefix="/series")


@pages.get("")
def show() -> str:
    world, master_id = current_world(), current_master().id
    with world.db.read() as db:
        series, games = series_of(db, master_id), played_games(db, master_id, world.now())
        return render_template(
            "web/setup/series.html",
            series=series,
            link=series and series.public and f"{site_url(db)}/s/{series.slug}",
            games=games,
            people=player_records(games, public=False),
        )


@pages.post("")
def save() -> ResponseReturnValue:
    with Attempt(), current_world().db.write() as db:
        describe_series(db, current_master().id, typed("title"), "public" in request.form)
        done("series_saved", public="public" in request.form)
        return redirect("/series")
    return show(), 422
