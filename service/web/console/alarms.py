"""Alarms that the master takes down himself. The rest go when their cause does."""

from datetime import datetime

from sqlalchemy.orm import Session

from service.play.outgoing.alarms import Concern, account_topic, clear_alarm, open_alarms
from service.store.models import Alarm, Channel, Master
from service.texts.render import phrase
from service.web.console.routing import blueprint

ONE_OFF_TOPICS = ("unreachable-", "forged-", "unreadable")
ACCOUNT_PAGES = {Channel.MAIL: "/mailbox", Channel.TELEGRAM: "/telegram"}


@blueprint.app_template_test()
def dismissable(alarm: Alarm) -> bool:
    return alarm.topic.startswith(ONE_OFF_TOPICS)


@blueprint.app_template_global()
def place_to_mend(alarm: Alarm, master: Master) -> tuple[str, str] | None:
    """The page of the account that an alarm is about, and a label for the link."""
    for account in master.accounts:
        topics = (account_topic(account, trouble) for trouble in ("fetch", "send", "limit", "withheld"))
        if alarm.topic in topics and account.channel in ACCOUNT_PAGES:
            return ACCOUNT_PAGES[account.channel], phrase("web/console/links", account.channel)
    return None


def dismiss_alarm(session: Session, now: datetime, concern: Concern, alarm_id: int) -> None:
    for alarm in open_alarms(session, concern):
        if alarm.id == alarm_id and dismissable(alarm):
            clear_alarm(session, now, concern, alarm.topic)
