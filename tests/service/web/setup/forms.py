"""Sends a page's own form, so that a test also proves that its fields and their defaults are right."""

from selectolax.lexbor import LexborHTMLParser

AGREEMENTS = ("Да, сделать", "Столбцы верны, продолжить")
ROSTER = "Оля, olya@example.com, Маша\nКоля, kolya@example.com\nДима, dima@example.com\nРустем\nВалиде"


def form_with(page, button):
    forms = LexborHTMLParser(page.text).css("main form")
    return next(form for form in forms if any(each.text().strip() == button for each in form.css("button")))


def values(page, button):
    """What a browser would send if the button were pressed now."""
    sent = {}
    for control in form_with(page, button).css("input, select, textarea"):
        given = control.attributes
        if control.tag == "select":
            value = (control.css_first("[selected]") or control.css_first("option")).attributes["value"]
        elif given.get("type") == "file" or (
            given.get("type") in ("radio", "checkbox") and "checked" not in given
        ):
            continue
        else:
            value = control.text() if control.tag == "textarea" else given.get("value")
        sent.setdefault(given["name"], []).append(value or "")
    return sent


def ask(client, page, button, changes=None):
    """`page` is a path or a response. A change to None unticks a box."""
    page = client.get(page) if isinstance(page, str) else page
    form = form_with(page, button)
    assert (changes or {}).keys() <= {control.attributes["name"] for control in form.css("[name]")}
    pressed = next(each.attributes for each in form.css("button") if each.text().strip() == button)
    sent = values(page, button) | ({pressed["name"]: pressed.get("value") or ""} if "name" in pressed else {})
    data = {name: value for name, value in (sent | (changes or {})).items() if value is not None}
    return client.post(
        form.attributes.get("action") or page.request.full_path, data=data, follow_redirects=True
    )


def press(client, page, button, changes=None):
    """Like `ask`, but goes on past a page that only shows what will happen or how the roster was read."""
    answer = ask(client, page, button, changes)
    for agreement in AGREEMENTS:
        if f">{agreement}</button>" in answer.text and not refusals(answer):
            answer = ask(client, answer, agreement)
    return answer


def refusals(page):
    return " ".join(note.text() for note in LexborHTMLParser(page.text).css("[role=alert]"))
