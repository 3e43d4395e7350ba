"""The rules as players read them: in the opening post, on the game's page and on the sign-up form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from service.play.core.calendar import WEEKDAYS, Calendar
from service.play.core.options import Options
from service.play.core.transaction import GameTransaction
from service.texts.narrator import Narrator
from service.texts.render import phrase, render

LONGEST_RULES = 30_000
LONGEST_POST = 7000  # XenForo takes 10,000 characters by default, and the first post lists the table too.


@dataclass(frozen=True)
class Paragraph:
    heading: str
    lines: list[str]
    items: list[str]


def rules_of(tx: GameTransaction) -> list[Paragraph]:
    return public_rules(tx.narrator, tx.calendar, tx.options, len(tx.game.seats))


def public_rules(
    narrator: Narrator, calendar: Calendar, options: Options, seats: int | None
) -> list[Paragraph]:
    """The master's own text replaces the rules of the game, but never its times, which may yet change."""
    weekdays = [names[0] for names in WEEKDAYS]
    routine = render(
        "forum/routine.j2",
        calendar=calendar,
        options=options,
        mark=phrase("common", "vote_mark", options=options),
        free_letters=any(action.free_text for action in narrator.rules.actions.values()),
        ballot=narrator.rules.has_ballot,
        weekdays_off=[index for index, day in enumerate(weekdays) if day in calendar.days_off],
        dates_off=[day for day in calendar.days_off if day not in weekdays],
    )
    return paragraphs(f"{options.rules_text or narrator.rules_text(seats, options.open_lineup)}\n\n{routine}")


def rules_posts(rules: Sequence[Paragraph]) -> list[str]:
    """As HTML, in as many posts as a forum needs."""
    posts = [""]
    for whole in rules:
        items = [Paragraph("", [], [item]) for item in whole.items]
        is_long = sum(map(len, whole.items)) > LONGEST_POST / 4
        for part in [replace(whole, items=[]), *items] if is_long else [whole]:
            html = render("forum/rules.html", it=part)
            if len(posts[-1]) + len(html) > LONGEST_POST:
                posts.append("")
            posts[-1] += html
    return list(filter(None, posts))


def paragraphs(text: str) -> list[Paragraph]:
    """A line that begins with «# » is a heading, and one that begins with «- » an item of a list."""
    found = [Paragraph("", [], [])]
    for line in map(str.strip, text.splitlines()):
        last = found[-1]
        if line.startswith("# "):
            found.append(Paragraph(line[2:], [], []))
        elif line.startswith("- "):
            last.items.append(line[2:])
        elif not line:
            found += [Paragraph("", [], [])] if last.lines or last.items else []
        elif last.items:
            found.append(Paragraph("", [line], []))
        else:
            last.lines.append(line)
    return [each for each in found if each.heading or each.lines or each.items]
