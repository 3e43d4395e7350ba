"""Turns «Пишусь» in a forum's sign-up thread into entries for the master to accept."""

import re
from collections.abc import Iterable
from datetime import datetime

from parsers.markup import read_markup
from service.forums.ports import ForumPost
from service.play.setup.create import LONGEST_NAME, Player
from service.play.setup.signup import LONGEST_COMMENT, enlist
from service.store.models import Admission, Signup
from service.texts.cleaning import one_line

# Each is matched at the start of a clause, so «кто хочет, пишите "Пишусь"» signs nobody up.
LEAD = r"(?:(?:я|и|а|ну|тоже|также|тогда|пожалуй|конечно|меня|все-таки|всё-таки|снова) ){0,4}"
JOINS = re.compile(
    LEAD + r"(?:(?:за|в)?пишусь|(?:за|в)писываюсь|(?:за|в)?пиши(?:те)? меня|(?:за|в)пиши(?:те)?$|участвую"
    r"|(?:сы|по)?играю$|в игре$|в деле$|\+1?$|(?:в запас|в резерв|на замену)\b)"
)
LEAVES = re.compile(
    LEAD + r"(?:выписываюсь|выпишусь|отписываюсь|выпиши(?:те)?\b|вычеркни(?:те)?\b|снимаюсь"
    r"|не (?:пишусь|играю|участвую|смогу(?: играть| сыграть)?)$)"
)


def wish_in(text: str) -> Admission | None:
    """The last wish that the text states: to play, or to be struck off."""
    clauses = [" ".join(clause.split()) for clause in re.split(r"[.,!?;()\n—]", text.lower())]
    for clause in reversed(clauses):
        if LEAVES.match(clause):
            return Admission.WITHDRAWN
        if JOINS.match(clause):
            return Admission.NEW
    return None


def take_from_thread(signup: Signup, now: datetime, posts: Iterable[ForumPost]) -> int:
    """Each account's latest wish counts, once: reading again undoes nothing that the master decided.

    Returns how many entries were added or changed.
    """
    latest = {}
    for post in posts:
        text = read_markup(post.body, post.markup).text
        if post.author_id and any(map(str.isalnum, post.author)) and (wish := wish_in(text)):
            latest[post.author_id] = (post.author[:LONGEST_NAME], wish, one_line(text)[:LONGEST_COMMENT])
    known, changed = {each.account_id: each for each in signup.applicants}, 0
    for account_id, (name, wish, words) in latest.items():
        applicant = known.get(account_id)
        if applicant is None and wish == Admission.NEW:
            enlist(signup, now, Player(name, note=words), wish).account_id = account_id
        elif applicant and applicant.comment != words and not applicant.seat_link:
            applicant.comment = words
            if Admission.WITHDRAWN in (wish, applicant.admission):
                applicant.admission = wish
        else:
            continue
        changed += 1
    return changed
