"""Uses the console as a master would: by the words on its buttons and the forms that it really serves."""

from selectolax.lexbor import LexborHTMLParser

from tests.support.browser import words


class Screen:
    def __init__(self, client, game, path=""):
        self.client, self.game = client, game
        self._show(client.get(f"/games/{game.id}{path}", follow_redirects=True))
        assert self.status == 200

    def __contains__(self, text):
        return text in self.words

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.html.css(selector)]

    def press(self, label, within="main", **typed):
        """Like `ask`, and agrees if the console first shows what will happen."""
        self.ask(label, within, **typed)
        return self.ask("Да, ", "#effects") if self.html.css("#effects") else self

    def ask(self, label, within="main", **typed):
        """Sends the form of the first button that says `label`, and lets the worker run."""
        button = next(b for b in self.html.css(f"{within} button") if label in " ".join(b.text().split()))
        form = button
        while form.tag != "form":
            form = form.parent
        data = _values(form)
        if name := button.attributes.get("name"):
            data[name] = button.attributes["value"]
        typed = {name.replace("__", "-"): value for name, value in typed.items()}
        assert typed.keys() <= {field.attributes["name"] for field in form.css("[name]")}
        path = form.attributes.get("action") or self.path
        answer = self.client.post(path, data=data | typed)
        self.game.club.work()
        self._show(self.client.get(answer.location) if answer.location else answer)
        return self

    def _show(self, response):
        self.status, self.path = response.status_code, response.request.path
        self.html, self.words = LexborHTMLParser(response.text), words(response)


def _values(form):
    data = {}
    for field in form.css("input, select, textarea"):
        given = field.attributes
        if given.get("type") in ("radio", "checkbox") and "checked" not in given:
            continue
        if field.tag == "select":
            given = (field.css_first("option[selected]") or field.css_first("option")).attributes
        value = field.text() if field.tag == "textarea" else given.get("value") or ""
        data.setdefault(field.attributes["name"], []).append(value)
    return data
