"""A board with one thread, one account, and the pages of whichever engine's skin it wears."""

import json
from datetime import UTC, datetime, timedelta
from html import escape
from zoneinfo import ZoneInfo

from tests.service.forums.loopback import Answer, redirect

START = datetime(2025, 3, 1, 9, tzinfo=UTC)
ACCOUNT = {"login": "Ведущий", "password": "пароль"}
PAGE_SIZE = 10


def facts(number, body, author="Аня", user=5, moment=None):
    moment = moment or START + timedelta(minutes=number)
    return {
        "id": number,
        "body": body,
        "author": author,
        "user": user,
        "iso": moment.isoformat(),
        "unix": int(moment.timestamp()),
        "local": moment.astimezone(ZoneInfo("Europe/Moscow")).strftime("%d.%m.%Y, %H:%M"),
    }


class PretendBoard:
    def __init__(self, skin, length, clock=None):
        self.clock = clock
        self.skin = skin
        self.posts = []
        self.last_id = 0
        self.pins_first_post = False
        self.on_reply = self.accept
        self.add(length)

    def add(self, count, body=None, **who):
        for _ in range(count):
            self.last_id += 1
            moment = self.clock and self.clock().replace(microsecond=0)
            self.posts.append(facts(self.last_id, body or f"Пост {self.last_id}", moment=moment, **who))

    def accept(self, text):
        self.add(1, text if self.skin.engine == "invision" else escape(text), author="Ведущий", user=2)
        return redirect(self.skin.thread)

    def say(self, words):
        return self.page(self.skin.notice.format(words))

    def page(self, content):
        return Answer(self.skin.frame.format(content), encoding=self.skin.encoding)

    def __call__(self, request):
        skin = self.skin
        is_member = "session=1" in request.headers.get("Cookie", "")
        if request.method == "POST":
            return self._submitted(request.form(skin.encoding), is_member)
        if request.path == "/api.php":
            return self._api(request.query)
        if "login" in request.path or request.query.get("mode") == "login":
            return self.page(skin.login)
        if request.path in ("/posting.php", "/newreply.php"):
            return self.page(skin.reply)
        menu = skin.member + (skin.reply_link or skin.reply) if is_member else skin.guest
        return self.page(menu + self._thread(request.query))

    def _submitted(self, form, is_member):
        assert form["token"] == "t0"
        if self.skin.message_field in form:
            assert is_member
            return self.on_reply(form[self.skin.message_field])
        if [form[name] for name in self.skin.login_fields] != list(ACCOUNT.values()):
            return self.say("Вы ввели неверный пароль.")
        return redirect(self.skin.thread, **{"Set-Cookie": "session=1; Path=/"})

    def _thread(self, query):
        last = (len(self.posts) - 1) // PAGE_SIZE + 1
        asked = (int(query["pid"]) - 1) // PAGE_SIZE + 1 if "pid" in query else int(query.get("page", 1))
        current = min(asked, last)
        shown = self.posts[(current - 1) * PAGE_SIZE : current * PAGE_SIZE]
        if self.pins_first_post and current > 1:
            shown.insert(0, self.posts[0])
        address = self.skin.thread + ("&" if "?" in self.skin.thread else "?")
        links = [
            self.skin.current.format(n) if n == current else f'<a href="{address}page={n}">{n}</a>'
            for n in sorted({1, current - 1, current, current + 1, last})
            if 1 <= n <= last
        ]
        pager = self.skin.pager.format("".join(links)) if last > 1 else ""
        return pager + "".join(self.skin.post.format(**post) for post in shown)

    def _api(self, query):
        if "post_id" in query:
            return json.dumps({"response": [{"id": query["post_id"], "topic_id": "7"}]})
        assert (query["topic_id"], query["sort_dir"]) == ("7", "desc")
        assert int(query["skip"]) <= 1000
        names = {"id": "id", "user_id": "user", "username": "author", "message": "body", "posted": "unix"}
        batch = self.posts[::-1][int(query["skip"]) :][: int(query["limit"])]
        rows = [{field: str(post[fact]) for field, fact in names.items()} for post in batch]
        return Answer(json.dumps({"response": rows}, ensure_ascii=False), encoding="cp1251")
