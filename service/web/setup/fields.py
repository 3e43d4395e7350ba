"""The calendar and the options as fields, which a new game's form shares with a game's settings."""

from collections.abc import Mapping
from typing import Any, TypeVar
from zoneinfo import available_timezones

from flask import request
from pydantic import BaseModel, ValidationError

from service.gamefiles.faults import BadInput, model_faults
from service.play.core.calendar import WEEKDAYS, Calendar
from service.play.core.options import Options
from service.texts.cleaning import one_line
from service.web.context import show_refusal
from service.web.setup.rules_form import RulesForm
from service.web.setup.words import say, typed

DURATIONS = ("day", "night", "review", "min_day", "min_night", "mail_lag")
SWITCHES = (
    "autopilot", "post_votes", "bold_votes", "close_on_majority", "close_when_all_moved", "silent_nights",
    "dead_may_post", "open_lineup", "clones", "reveal_clones",
)  # fmt: skip

# What templates/web/setup/fields.html draws its lists from.
CHOICES = {
    "weekdays": [names[0] for names in WEEKDAYS],
    "zones": sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")),
}

M = TypeVar("M", bound=BaseModel)


def typed_calendar() -> Calendar | None:
    """None if it is refused; the page says why."""
    given: dict[str, Any] = {key: typed(key) for key in ("timezone", *DURATIONS) if typed(key)}
    given["deadline"] = typed("deadline") or None
    given["days_off"] = " ".join([*request.form.getlist("weekdays_off"), typed("dates_off")])
    return _checked(Calendar, given, "calendar")


def typed_options(ruleset: RulesForm, before: Options) -> Options | None:
    """What the form has no field for stays as it was."""
    rules = ruleset.rules

    def wording(field: str) -> dict[str, str]:
        texts = {role: one_line(typed(f"{ruleset.key}.{field}.{role}")) for role in rules.roles}
        return {role: text for role, text in texts.items() if text}

    given = {
        **before.model_dump(mode="json"),
        **{key: key in request.form for key in SWITCHES},
        "post_votes_every": typed("post_votes_every") or None,
        "closing_notice": typed("closing_notice") or before.closing_notice,
        "posts_per_day": typed("posts_per_day") or None,
        "vote_colour": typed("vote_colour") or None,
        "votes_in": request.form.getlist("votes_in"),
        "role_names": wording("role_names"),
        "role_descriptions": wording("role_descriptions"),
        "greeting": typed("greeting"),
        "farewell": typed("farewell"),
    }
    if not rules.has_ballot:  # These fields are hidden, so he could not mend a fault in them.
        given |= before.model_dump(
            mode="json", include={"post_votes", "post_votes_every", "close_on_majority"}
        )
    return _checked(Options, given, "options")


def refuse_faults(error: BadInput, part: str) -> None:
    show_refusal(say("faults_in", part=part, faults=str(error)))


def _checked(kind: type[M], given: Mapping[str, Any], part: str) -> M | None:
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        for fault in model_faults(error):
            field = fault.path[0] if fault.path else None
            show_refusal(say("field_fault", part=part, field=field, cause=fault.cause))
        return None
