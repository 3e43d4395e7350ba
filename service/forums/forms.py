"""Sending a page's own form, as a browser without scripts would."""

from time import sleep
from urllib.parse import urlencode, urljoin

from selectolax.lexbor import LexborNode

from service.forums import dom
from service.forums.client import HttpClient, HttpReply
from service.forums.page import ForumPage
from service.forums.ports import ForumError, ForumFault
from service.forums.profile import FormLayout
from service.forums.refusals import CAPTCHA

_NOT_VALUES = ("submit", "button", "image", "reset", "file")


def form_address(page: ForumPage, layout: FormLayout) -> str:
    """Where to find a form that is not on the page itself; empty if the page does not say."""
    return page.link(dom.pick(page.frame, layout.link) or layout.address)


def submit(client: HttpClient, page: ForumPage, layout: FormLayout, typed: dict[str, str]) -> HttpReply:
    form = dom.first(page.frame, layout.form)
    if form is None:
        raise ForumError(ForumFault.LAYOUT)
    if dom.first(form, CAPTCHA):
        raise ForumError(ForumFault.CAPTCHA)
    ours = layout.set | typed
    fields = [
        (name, value)
        for name, value in _filled_in(form, layout)
        if name not in ours and not (layout.omit and layout.omit.fullmatch(name))
    ]
    action = form.attributes.get("action")
    is_unicode = "utf-8" in (form.attributes.get("accept-charset") or "").lower()
    # Browsers send a letter that the board's encoding lacks as &#…; and boards expect that.
    body = urlencode(
        [*fields, *ours.items()],
        encoding="utf-8" if is_unicode else page.reply.encoding,
        errors="xmlcharrefreplace",
    )
    sleep(layout.pause)
    return client.post(
        urljoin(page.base, action) if action else page.reply.url, body.encode(), page.reply.url
    )


def _filled_in(form: LexborNode, layout: FormLayout) -> list[tuple[str, str]]:
    fields = []
    for control in dom.select(form, "input[name], textarea[name], select[name], button[name]"):
        value = _value(control, layout)
        if value is not None and "disabled" not in control.attributes:
            fields.append((control.attributes["name"] or "", value))
    button = dom.first(form, layout.button)
    if button is not None and (name := button.attributes.get("name")):
        fields.append((name, button.attributes.get("value") or ""))
    return fields


def _value(control: LexborNode, layout: FormLayout) -> str | None:
    attributes = control.attributes
    kind = (attributes.get("type") or "").lower()
    if control.tag == "textarea":
        return control.text()
    if control.tag == "select":
        option = dom.first(control, "option[selected]") or dom.first(control, "option")
        return None if option is None else option.attributes.get("value", option.text())
    if control.tag == "button" or kind in _NOT_VALUES:
        return None
    if kind in ("checkbox", "radio"):
        ticked = "checked" in attributes or attributes["name"] in layout.tick
        return (attributes.get("value") or "on") if ticked else None
    return attributes.get("value") or ""
