"""Players hear of a change in the options by which they must play."""

from service.play.core.options import Options
from service.play.core.transaction import GameTransaction
from service.play.outgoing import outbox
from service.texts.render import phrase

BINDING = (
    "votes_in",
    "bold_votes",
    "vote_colour",
    "close_on_majority",
    "close_when_all_moved",
    "posts_per_day",
    "silent_nights",
    "dead_may_post",
)


def announce_changed_options(tx: GameTransaction, old: Options) -> None:
    changed = {name for name in BINDING if getattr(old, name) != getattr(tx.options, name)}
    if changed and tx.running:
        mark = phrase("common", "vote_mark", options=tx.options)
        outbox.announce(tx, "options_changed", changed=changed, options=tx.options, mark=mark)
