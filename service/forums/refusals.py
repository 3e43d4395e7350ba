"""Why a board showed something other than what was asked for."""

import re
from datetime import timedelta

from service.forums import dom
from service.forums.client import HttpReply
from service.forums.page import ForumPage
from service.forums.ports import ForumError, ForumFault
from service.forums.wording import wording

CAPTCHA = (
    ".g-recaptcha, .h-captcha, .cf-turnstile, .smart-captcha, .captcha, [data-xf-init*=captcha], "
    "[data-ipscaptcha], [name=confirm_code], [name=qa_answer], [name^=humanverify], [name*=captcha]"
)
MAX_DETAIL = 300
MAX_GATE_TEXT = 1500
_SECONDS = re.compile(r"(\d{1,5}) (?:more )?(?:сек|sec)")
_STATUSES = {
    401: ForumFault.LOGIN_NEEDED,
    403: ForumFault.REFUSED,
    404: ForumFault.NO_THREAD,
    410: ForumFault.NO_THREAD,
    503: ForumFault.SERVER,
}


def notice(page: ForumPage) -> str:
    """What the board says in its own error and information boxes."""
    texts = dict.fromkeys(dom.text_of(node) for node in dom.select(page.frame, page.profile.notices))
    return " ".join(filter(None, texts))[: dom.LONGEST_VALUE]


def recognise(said: str, flood_seconds: int = 30) -> ForumError | None:
    for fault, pattern in wording().refusals.items():
        if pattern.search(said):
            seconds = max(map(int, _SECONDS.findall(said)), default=flood_seconds)
            wait = timedelta(seconds=seconds) if fault == ForumFault.FLOOD else None
            return ForumError(fault, said[:MAX_DETAIL], wait)
    return None


def stated_refusal(page: ForumPage) -> ForumError | None:
    said = notice(page)
    layout = page.profile.reply
    return recognise(said, layout.flood_seconds) if layout else recognise(said)


def refusal_to_deliver(page: ForumPage) -> ForumError | None:
    """What a page of private messages says against one. Its words for a post's fate do not apply."""
    said = notice(page)
    for fault, pattern in wording().message_refusals.items():
        if pattern.search(said):
            return ForumError(fault, said[:MAX_DETAIL])
    stated = stated_refusal(page)
    believed = (ForumFault.FLOOD, ForumFault.CAPTCHA, ForumFault.REFUSED)
    return stated if stated and stated.fault in believed else None


def diagnose(page: ForumPage) -> ForumError:
    """The error for a page that should have been a thread or a form, and is not."""
    if stated := stated_refusal(page):
        return stated
    said = notice(page)[:MAX_DETAIL]
    if page.profile.login and page.has(page.profile.login.demanded):
        return ForumError(ForumFault.LOGIN_NEEDED, said)
    if page.has(CAPTCHA):
        return ForumError(ForumFault.CAPTCHA, said)
    return diagnose_foreign(page.reply, ForumFault.LAYOUT, said)


def diagnose_foreign(reply: HttpReply, otherwise: ForumFault, said: str = "") -> ForumError:
    """The same by signs that hold for any site: the page may be a shield's or a proxy's."""
    root = dom.parse(reply.text)
    title = dom.first(root, "title")
    # A full page may have a login box or a CAPTCHA in some corner; a gate has little else.
    is_gate = len(dom.text_of(root)) <= MAX_GATE_TEXT
    if (is_gate and dom.first(root, CAPTCHA)) or (title and wording().challenge.search(title.text())):
        return ForumError(ForumFault.CAPTCHA, said)
    if reply.status >= 400:
        return ForumError(_STATUSES.get(reply.status, ForumFault.SERVER), said or f"HTTP {reply.status}")
    if otherwise == ForumFault.UNKNOWN_ENGINE and is_gate and dom.first(root, "form input[type=password]"):
        return ForumError(ForumFault.LOGIN_NEEDED)
    return ForumError(otherwise, said)
