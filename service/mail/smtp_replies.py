"""What an SMTP server's refusal means for the letter and for the mailbox."""

import re
from datetime import timedelta
from typing import Literal

from service.mail.connection import detail
from service.mail.ports import MailAccount, MailError, MailFault
from service.mail.providers import YANDEX, provider_at, provider_for

Step = Literal["login", "sender", "recipient", "data"]

# Yandex blocks for 24 hours, counted anew from every attempt to send.
YANDEX_BLOCK = timedelta(hours=25)
LIMIT_PAUSE = timedelta(hours=1)

_LIMIT = re.compile(
    r"""\b[45]\.4\.5\b | daily | per\ day | rate\ ?(?:over)?limit
      | (?:send(?:ing|er)|messages?)\ (?:limit|quota)
      | too\ many\ (?:messages|mails|emails) | limit\ (?:exceeded|reached) | spam\ limit | лимит""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_OUR_LIMIT = re.compile(
    r"recipient\b|receiving|\bsize\b|storage|\b[45]\.(?:2\.[23]|3\.4)\b", re.IGNORECASE
)
_SPAM = re.compile(r"\bspam\b(?!@)|\bспам|unsolicited", re.IGNORECASE)
_ABOUT_SENDER = re.compile(
    r"sender address|not owned by|relay(?:ing)? (?:access )?(?:denied|not)", re.IGNORECASE
)


def refusal(account: MailAccount, step: Step, code: int, reply: bytes | str) -> MailError:
    words = f"{code} {detail(account, reply)}"
    at_yandex = YANDEX in (provider_at(account.smtp), provider_for(account.address))
    at_yandex = at_yandex or "yandex" in words.lower().replace("@yandex", "") or "ya.cc" in words
    over_limit = _LIMIT.search(words) and not _NOT_OUR_LIMIT.search(words)
    pause = YANDEX_BLOCK if at_yandex else LIMIT_PAUSE
    if over_limit:
        return MailError(MailFault.DAILY_LIMIT, "smtp", words, pause)
    if code >= 500 and step != "login" and _SPAM.search(words):
        # Before it has seen the letter or its recipient, a server can only mean the mailbox.
        return MailError(
            MailFault.DAILY_LIMIT if step == "sender" else MailFault.LETTER_SPAM, "smtp", words, pause
        )
    return MailError(_fault(step, code, words), "smtp", words)


def _fault(step: Step, code: int, words: str) -> MailFault:
    if code == 538 or (code == 530 and "starttls" in words.lower()):
        return MailFault.INSECURE
    if code in (530, 534, 535) or (step == "login" and code >= 500):
        return MailFault.PASSWORD
    if code == 421 or not 400 <= code < 600 or step in ("login", "sender") or _ABOUT_SENDER.search(words):
        return MailFault.SERVER
    return MailFault.LETTER_DEFERRED if code < 500 else MailFault.LETTER_REFUSED
