"""Alarms that the master takes down himself. The rest go when their cause does."""

from datetime import datetime

from sqlalchemy.orm import Session

from service.play.outgoing.alarms import Concern, clear_alarm, open_alarms
from service.store.models import Alarm
from service.web.console.routing import blueprint

ONE_OFF_TOPICS = ("unreachable-", "forged-", "unreadable")


@blueprint.app_template_test()
def dismissable(alarm: Alarm) -> bool:
    return alarm.topic.startswith(ONE_OFF_TOPICS)


def dismiss_alarm(session: Session, now: datetime, concern: Concern, alarm_id: int) -> None:
    for alarm in open_alarms(session, concern):
        if alarm.id == alarm_id and dismissable(alarm):
            clear_alarm(session, now, concern, alarm.topic)
