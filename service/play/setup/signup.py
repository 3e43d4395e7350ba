"""Gathers players for a game that is not dealt yet. Only its hosts see who has applied."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from service.play.core import codes
from service.play.core.calendar import Calendar
from service.play.core.errors import PlayError
from service.play.core.options import Options
from service.play.outgoing import contacts, outbox
from service.play.setup.addresses import clean_address
from service.play.setup.create import Plan, Player, clean_name, clean_title
from service.rulebooks.ready import rules_for
from service.store.models import Admission, Applicant, Channel, Installation, Master, Signup
from service.texts.cleaning import one_line
from service.texts.render import phrase

MOST_APPLICANTS = 200
LONGEST_COMMENT = 300
# Anyone can type any address, so the form must not become a way to send mail from the master's mailbox.
LETTERS_A_DAY = 60
LETTERS_TO_ONE_ADDRESS = 3


def open_signup(session: Session, master: Master, now: datetime, plan: Plan) -> Signup:
    """The plan's players, if it has any, are accepted at once."""
    signup = Signup(master=master, slug=secrets.token_hex(6), created_at=now, is_open=True)
    revise_signup(signup, plan)
    for player in plan.players:
        enlist(signup, now, player, Admission.ACCEPTED)
    session.add(signup)
    session.flush()
    return signup


def revise_signup(signup: Signup, plan: Plan) -> None:
    require_undealt(signup)
    signup.title, signup.ruleset = clean_title(plan.title), plan.ruleset
    signup.rules_settings = rules_for(plan.ruleset, plan.settings).settings()
    signup.calendar = plan.calendar.model_dump(mode="json")
    signup.options = plan.options.model_dump(mode="json")


def planned(signup: Signup) -> Plan:
    """Without players. Once the game is dealt, its own settings are the true ones."""
    source = signup.game or signup
    calendar, options = Calendar.model_validate(source.calendar), Options.model_validate(source.options)
    return Plan(source.title, source.ruleset, (), source.rules_settings, calendar, options)


def enlist(signup: Signup, now: datetime, player: Player, admission: Admission) -> Applicant:
    """An entry whose address the master vouches for. Names and addresses may repeat until the deal:
    a refusal would tell a stranger who else has applied."""
    if sum(each.admission != Admission.DECLINED for each in signup.applicants) >= MOST_APPLICANTS:
        raise PlayError("signup_full")
    applicant = Applicant(
        name=clean_name(player.name),
        email=clean_address(player.email),
        comment=one_line(player.note)[:LONGEST_COMMENT],
        admission=admission,
        created_at=now,
    )
    signup.applicants.append(applicant)
    return applicant


def apply(session: Session, signup: Signup, now: datetime, player: Player) -> Applicant:
    """An entry by the public form. Its address counts only once the letter sent there is answered."""
    if not signup.takes_entries:
        raise PlayError("signup_closed")
    if player.email and not signup.master.mailbox:
        raise PlayError("signup_without_mail")
    applicant = enlist(signup, now, player, Admission.NEW)
    applicant.token = codes.new_link()
    if bot := signup.master.account_on(Channel.TELEGRAM):
        applicant.contact = contacts.invite(session, bot)
    if applicant.email:
        applicant.email_token = codes.new_link()
        _ask_to_confirm(session, applicant, applicant.email, now)
    return applicant


def confirm_address(applicant: Applicant) -> None:
    """The entry now belongs to whoever reads that mailbox: the letter's link opens it, and no other."""
    if applicant.email_token:
        applicant.token, applicant.email_token = applicant.email_token, None


def admit(applicant: Applicant, admission: Admission) -> None:
    if applicant.seat_link:
        raise PlayError("applicant_is_seated")
    if admission == Admission.ACCEPTED:
        require_undealt(applicant.signup)
    applicant.admission = admission


def with_admission(signup: Signup, *admissions: Admission) -> list[Applicant]:
    return [applicant for applicant in signup.applicants if applicant.admission in admissions]


def require_undealt(signup: Signup) -> None:
    if signup.game:
        raise PlayError("signup_is_dealt")


def _ask_to_confirm(session: Session, applicant: Applicant, address: str, now: datetime) -> None:
    """The letter holds nothing that the applicant typed."""
    signup = applicant.signup
    session.flush()
    today = (
        select(func.count())
        .join_from(Applicant, Signup)
        .where(Signup.master_id == signup.master_id, Applicant.created_at > now - timedelta(days=1))
    )
    if session.scalars(today.where(Applicant.email_token.is_not(None))).one() > LETTERS_A_DAY:
        raise PlayError("signup_letters_spent")
    if session.scalars(today.where(Applicant.email == address)).one() > LETTERS_TO_ONE_ADDRESS:
        return
    url = session.scalars(select(Installation)).one().url
    facts = {"title": signup.title, "link": f"{url}/e/{applicant.email_token}"}
    subject, text = (phrase("mail/signup", part, **facts) for part in ("subject", "text"))
    outbox.write_to_address(session, signup.master, now, address, subject, text)
