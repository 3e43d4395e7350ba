"""A master's series, if he has made it public."""

from flask import Blueprint, abort, render_template
from sqlalchemy import select

from service.play.setup.series import played_games, player_records
from service.store.models import Series
from service.web.context import current_world

pages = Blueprint("series", __name__)


@pages.get("/s/<series_slug>")
def show(series_slug: str) -> str:
    world = current_world()
    with world.db.read() as db:
        series = db.scalar(select(Series).where(Series.slug == series_slug, Series.public)) or abort(404)
        games = played_games(db, series.master_id, world.now())
        people = player_records(games, public=True)
        return render_template("web/community/series.html", series=series, games=games, people=people)
