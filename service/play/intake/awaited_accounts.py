"""A seat for which the master gave only a forum name gets its account when that member first writes."""

from service.play.core.transaction import GameTransaction
from service.store.models import Message, Seat


def claim_awaited_account(tx: GameTransaction, post: Message) -> Seat | None:
    """A guest can sign with any name, but has no id. From here on the member is known by his id alone."""
    if not (post.author_id and post.thread and post.thread.url):
        return None
    for seat in tx.game.seats:
        if (
            not seat.account_id
            and seat.account_name
            and seat.account_name.casefold() == post.author.casefold()
        ):
            seat.account_id, seat.account_name = post.author_id, post.author
            tx.log("account_linked", name=seat.name, account=post.author)
            return seat
    return None
