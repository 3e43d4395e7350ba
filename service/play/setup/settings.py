"""What may be changed once a game exists. Its rules may not."""

from service.play.core.calendar import Calendar
from service.play.core.options import Options
from service.play.core.transaction import GameTransaction
from service.play.flow.changed_options import announce_changed_options
from service.play.setup.create import clean_title


def rename_game(tx: GameTransaction, title: str) -> None:
    old, tx.game.title = tx.game.title, clean_title(title)
    tx.log("renamed", old=old)


def change_options(tx: GameTransaction, options: Options) -> None:
    old = tx.options
    tx.game.options, tx.options = options.model_dump(mode="json"), options
    announce_changed_options(tx, old)
    tx.log("options_changed")


def change_calendar(tx: GameTransaction, calendar: Calendar) -> None:
    """For the phases to come: a deadline that was announced moves only when the master moves it."""
    tx.game.calendar, tx.calendar = calendar.model_dump(mode="json"), calendar
    tx.log("calendar_changed")
