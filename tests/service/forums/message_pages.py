"""The least of each engine's pages of private messages, and how they behave."""

import json
from dataclasses import replace
from html import escape
from typing import ClassVar
from zoneinfo import ZoneInfo

from tests.service.forums.loopback import Answer, redirect
from tests.service.forums.skins import INVISION, MYBB, PROSILVER, VBULLETIN_4, XENFORO, form

HOST = 2
ROWS_A_PAGE = 5
MESSAGES_A_PAGE = 3


def local(moment):
    return moment.astimezone(ZoneInfo("Europe/Moscow")).strftime("%d.%m.%Y, %H:%M")


def paged(items, page, size):
    """The page's items, and the number of the last page."""
    last = max((len(items) - 1) // size + 1, 1)
    return items[(min(page, last) - 1) * size :][:size], last


class EnginePages:
    has_conversations = by_api = False

    def __init__(self, board):
        self.board = board

    def knows(self, request):
        return request.path.startswith(self.paths) and "login" not in request.query.values()

    def answer(self, request):
        if "session=1" not in request.headers.get("Cookie", ""):
            return self.board.page(self.skin.guest + self.skin.login)
        answer = (
            self.post(request.form(self.skin.encoding)) if request.method == "POST" else self.get(request)
        )
        return self.board.page(self.skin.member + answer) if isinstance(answer, str) else answer

    def says(self, refusal):
        return self.skin.notice.format(self.words[refusal])

    def sent(self, member, subject, text, then):
        refusal = self.board.send(member, subject, text)
        return self.says(refusal) if refusal else self.board.after_sending(then)

    def listed(self, rows, request, next_link):
        page = int(request.query.get("page", 1))
        shown, last = paged(rows, page, ROWS_A_PAGE)
        query = "".join(f"{name}={value}&" for name, value in request.query.items() if name != "page")
        return "".join(shown) + (
            next_link.format(f"{request.path}?{query}page={page + 1}") if page < last else ""
        )

    def to_host(self):
        return [
            message for message in self.board.messages if message.to == HOST and message.place != "deleted"
        ]

    def from_host(self):
        return [message for message in self.board.messages if message.sender == HOST]

    def conversations(self):
        """By id, the one written in last first."""
        found = {}
        for message in reversed(self.board.messages):
            found.setdefault(message.conversation, []).insert(0, message)
        return found

    def drawn(self, message, template=None):
        message.opened = True
        return (template or self.skin.post).format(
            id=message.id,
            body=message.body if self.skin.engine == "invision" else escape(message.body),
            author=self.board.name_of(message.sender),
            user=message.sender,
            iso=message.sent_at.isoformat(),
            local=local(message.sent_at),
            edit='<div class="notice">Последний раз редактировалось</div>' if message.edited else "",
        )

    def conversation(self, number, request, address, template=None):
        page = int(request.query.get("page", 1))
        shown, last = paged(self.conversations()[number], page, MESSAGES_A_PAGE)
        links = (
            self.skin.current.format(n) if n == page else f'<a href="{address}?page={n}">{n}</a>'
            for n in range(1, last + 1)
        )
        pager = self.skin.pager.format("".join(links)) if last > 1 else ""
        return pager + "".join(self.drawn(message, template) for message in shown)


class PhpBB(EnginePages):
    skin = PROSILVER
    paths = ("/ucp.php", "/memberlist.php")
    words: ClassVar = {
        "flood": "Вы не можете отправить следующее сообщение сразу после предыдущего.",
        "new": "У вас нет доступа к отправке личных сообщений.",
        "off": "Пользователи не могут быть добавлены, так как они отключили получение личных сообщений.",
    }
    message = """<div id="post-{id}" class="post pm"><dl class="postprofile"><dt>
        <a href="memberlist.php?mode=viewprofile&u={user}" class="username">{author}</a></dt></dl>
        <div class="postbody"><p class="author"><strong>Отправлено:</strong> {local}<br>
        <strong>Получатель:</strong>
        <a href="memberlist.php?mode=viewprofile&u=2" class="username">Ведущий</a></p>
        <div class="content">{body}</div>{edit}<div class="signature">Подпись</div></div></div>"""

    def get(self, request):
        query = request.query
        if "un" in query:
            member = self.board.members.get(query["un"])
            details = f'<dl class="profile-details"><dd><span>{query["un"]}</span></dd></dl>'
            link = f'<a href="search.php?author_id={member}">Сообщения</a>'
            return f'<form id="viewprofile">{details}{link}</form>' if member else ""
        if query.get("mode") == "compose":
            return self.compose(query.get("u"))
        if query.get("mode") == "view":
            return self.drawn(self.board.messages[int(query["p"]) - 1], self.message)
        if query["folder"] == "inbox":
            self.deliver("release" in query)
        inbox = [message for message in self.to_host() if message.place == "inbox"]
        messages = {"inbox": inbox, "outbox": self.from_host(), "sentbox": []}[query["folder"]]
        held = any(message.place == "held" for message in self.to_host())
        return form(
            "ucp.php?i=pm",
            f'<div class="inner"><p>Папка заполнена на {len(inbox) * 100 // self.board.rules.capacity}%</p>'
            + ('<div class="notice"><a href="ucp.php?i=pm&release=1">Принять</a></div>' if held else "")
            + self.listed(
                list(map(self.row, messages[::-1])),
                request,
                '<p class="pagination"><a rel="next" href="{}"></a>',
            )
            + '<input type="submit" name="submit_mark" value="Перейти"></div>',
            'id="viewfolder"',
        )

    def deliver(self, release):
        """All that is waiting goes in together, or is held together."""
        waiting = [m for m in self.to_host() if m.place == "on its way" or (release and m.place == "held")]
        stored = sum(message.place == "inbox" for message in self.to_host())
        for message in waiting:
            message.place = (
                "held" if stored and stored + len(waiting) > self.board.rules.capacity else "inbox"
            )

    def row(self, message):
        return f"""<li class="row"><div class="list-inner">
            <a href="ucp.php?i=pm&mode=view&f=0&p={message.id}" class="topictitle">
            {escape(message.subject)}</a>
            <a href="memberlist.php?mode=viewprofile&u={message.sender}">Автор</a>
            » {local(message.sent_at)}</div>
            <input type="checkbox" name="marked_msg_id[]" value="{message.id}"></li>"""

    def compose(self, member):
        refusal = self.board.refusal_for(member or HOST)
        if refusal == "new":
            return form("ucp.php?i=pm", f"<p><strong>{self.words[refusal]}</strong></p>", 'id="viewfolder"')
        to = f'<input type="hidden" name="address_list[u][{member}]" value="to">' if member else ""
        fields = '<input name="subject"><textarea name="message"></textarea><input type="submit" name="post">'
        return form(
            "ucp.php?i=pm&mode=compose", (self.says(refusal) if refusal else to) + fields, 'id="postform"'
        )

    def post(self, fields):
        marked = {name: value for name, value in fields.items() if name.startswith("marked_msg_id")}
        if "confirm" in fields:
            for number in marked.values():
                self.board.messages[int(number) - 1].place = "deleted"
            return ""
        if marked:
            hidden = "".join(f'<input type="hidden" name="{n}" value="{v}">' for n, v in marked.items())
            return form(
                "ucp.php?i=pm", hidden + '<input type="submit" name="confirm" value="Да">', 'id="confirm"'
            )
        (member,) = (name[16:-1] for name in fields if name.startswith("address_list[u]"))
        return self.sent(member, fields["subject"], fields["message"], "")


class VBulletin(EnginePages):
    skin = VBULLETIN_4
    paths = ("/private.php", "/member.php")
    words: ClassVar = {
        "flood": "This forum requires that you wait 60 seconds between sending private messages.",
        "new": "You do not have permission to access this page.",
        "off": "Юля has chosen not to receive private messages.",
        "full": "Юля has exceeded their stored private messages quota.",
    }

    def get(self, request):
        query = request.query
        if query.get("do") == "showpm":
            return self.drawn(self.board.messages[int(query["pmid"]) - 1], self.skin.post.replace("{id}", ""))
        if query.get("do") == "newpm":
            if refusal := self.board.refusal_for(query.get("u", HOST)):
                return self.says(refusal)
            name = self.board.name_of(query["u"]) if "u" in query else ""
            fields = (
                f'<textarea name="recipients">{name}</textarea><input name="title"><textarea name="message">'
            )
            return form(
                "private.php?do=insertpm", fields + '</textarea><input type="checkbox" name="savecopy">'
            )
        rows = [
            f"""<li class="blockrow pmbit">
            <a href="private.php?do=showpm&pmid={message.id}">{message.subject}</a>
            <a class="username" href="member.php?{message.sender}-name">Автор</a></li>"""
            for message in reversed(self.to_host() if query["folderid"] == "0" else self.from_host())
        ]
        stored, capacity = len(self.board.messages), self.board.rules.capacity
        quota = f"<fieldset>You have {stored} messages stored, of a total {capacity} allowed.</fieldset>"
        return f'{quota}<ol class="pmlist">{self.listed(rows, request, "<a rel=next href={!r}></a>")}</ol>'

    def post(self, fields):
        assert fields["savecopy"]
        member = self.board.members[fields["recipients"]]
        return self.sent(member, fields["title"], fields["message"], redirect("private.php?folderid=0"))


class XenForo(EnginePages):
    skin = replace(XENFORO, member=XENFORO.member + '<a href="/account/">Ведущий</a>')
    has_conversations = True
    paths = ("/conversations/", "/members/")
    words: ClassVar = {
        "flood": "You must wait at least 12 seconds before performing this action.",
        "new": "You do not have permission to view this page or perform this action.",
        "off": "You may not start a conversation with the following recipients: Юля.",
    }
    message = XENFORO.post.replace('class="message"', 'class="message message--conversationMessage"').replace(
        ' data-content="post-{id}">', '><span id="convMessage-{id}"></span>'
    )

    def get(self, request):
        _, kind, name, *_ = request.path.split("/")
        if kind == "members":
            member = int(name) if name else self.board.members.get(request.query["username"])
            link = f'<span class="username" data-user-id="{member}">{self.board.name_of(member or 0)}</span>'
            return f'<h1 class="memberHeader-name">{link}</h1>' if member else ""
        if name == "add":
            fields = '<input name="recipients"><input name="title"><noscript><textarea name="message">'
            return (
                self.says("new")
                if self.board.rules.host_is_new
                else form("add", fields + "</textarea></noscript>")
            )
        if name:
            return self.conversation(
                int(name.partition(".")[2]), request, f"/conversations/{name}/", self.message
            )
        rows = [
            f"""<div class="structItem structItem--conversation">
            <a href="/conversations/t.{number}/unread" class="structItem-title">{first.subject}</a>
            <ul class="structItem-parts"><a data-user-id="{first.sender}"></a>
            <a data-user-id="{first.to}"></a></ul>
            <div class="structItem-cell--meta"><dd>{len(rest)}</dd></div><div class="structItem-cell--latest">
            <a href="/conversations/t.{number}/latest">
            <time datetime="{[first, *rest][-1].sent_at.isoformat()}"></time></a></div></div>"""
            for number, (first, *rest) in self.conversations().items()
        ]
        next_link = '<a class="pageNav-jump--next" href="{}"></a>'
        return '<html data-template="conversation_list">' + self.listed(rows, request, next_link)

    def post(self, fields):
        then = redirect(f"/conversations/t.{len(self.board.messages) + 1}/")
        return self.sent(self.board.members[fields["recipients"]], fields["title"], fields["message"], then)


class Invision(EnginePages):
    skin = replace(INVISION, member=INVISION.member + '<a href="/logout/?csrfKey=1">Выход</a>')
    has_conversations = True
    paths = ("/messenger/",)
    words: ClassVar = {
        "flood": "Please wait 12 seconds before sending another message.",
        "new": "You do not have permission to send messages.",
        "off": "Юля cannot receive messages.",
        "full": "Юля's inbox is full.",
    }

    def get(self, request):
        name = request.path.split("/")[2]
        if name == "compose":
            if refusal := self.board.refusal_for(request.query.get("to", HOST)):
                return self.says(refusal)
            to = self.board.name_of(request.query["to"]) if "to" in request.query else ""
            fields = f'<textarea name="messenger_to">{to}</textarea><input name="messenger_title">'
            return form("/messenger/compose/", fields + '<textarea name="messenger_content"></textarea>')
        if name:
            return self.conversation(int(name), request, request.path)
        rows = [
            f"""<li class="cMessage" data-messageid="{number}">
            <span class="ipsCommentCount">{len(messages)}</span>
            <a class="cMessageTitle" href="/messenger/{number}/">{messages[0].subject}</a>
            <time datetime="{messages[-1].sent_at.isoformat()}"></time></li>"""
            for number, messages in self.conversations().items()
        ]
        listed = self.listed(rows, request, '<li class="ipsPagination_next"><a href="{}"></a></li>')
        quota = f'<span data-role="quotaValue">{len(rows) * 100 // self.board.rules.capacity}</span>'
        return f'<body data-pagemodule="messaging">{quota}<ol data-role="messageList">{listed}</ol>'

    def post(self, fields):
        member = self.board.members[fields["messenger_to"]]
        then = redirect(f"/messenger/{len(self.board.messages) + 1}/")
        return self.sent(member, fields["messenger_title"], fields["messenger_content"], then)


class XenForoApiPages(EnginePages):
    skin = XENFORO
    has_conversations = by_api = True
    paths = ("/api/",)
    codes: ClassVar = {
        "flood": "must_wait_x_seconds_before_performing_this_action",
        "new": "no_permission",
        "off": "you_may_not_start_a_conversation_with_the_following_recipients_x",
    }

    def answer(self, request):
        assert request.headers["XF-Api-Key"] == "key"
        if request.method == "POST":
            fields = request.form()
            return self.sent(
                fields["recipient_ids[]"], fields["title"], fields["message"], '{"success": true}'
            )
        kind, _, rest = request.path.removeprefix("/api/").partition("/")
        page = int(request.query.get("page", 1))
        if kind == "index":
            return json.dumps({"key": {"type": "user"}})
        if kind == "users":
            name = request.query["username"]
            member = self.board.members.get(name)
            return json.dumps({"exact": member and {"user_id": member, "username": name}})
        if rest:
            shown, last = paged(self.conversations()[int(rest.partition("/")[0])], page, MESSAGES_A_PAGE)
            return json.dumps({"messages": list(map(self.message, shown)), "pagination": {"last_page": last}})
        shown, last = paged(list(self.conversations().values()), page, ROWS_A_PAGE)
        return json.dumps({"conversations": list(map(self.row, shown)), "pagination": {"last_page": last}})

    def says(self, refusal):
        return Answer(json.dumps({"errors": [{"code": self.codes[refusal], "params": []}]}), 400)

    def row(self, messages):
        first, last = messages[0], messages[-1]
        return {
            "conversation_id": first.conversation,
            "title": first.subject,
            "user_id": first.sender,
            "recipients": {first.to: self.board.name_of(first.to)},
            "last_message_date": int(last.sent_at.timestamp()),
            "last_message_id": last.id,
        }

    def message(self, message):
        message.opened = True
        return {
            "message_id": message.id,
            "user_id": message.sender,
            "username": self.board.name_of(message.sender),
            "message_date": int(message.sent_at.timestamp()),
            "message": message.body,
        }


class Mybb(EnginePages):
    skin = MYBB

    def knows(self, request):
        return request.query.get("method", "").startswith("message.")

    def answer(self, request):
        query, newest_first = request.query, self.board.messages[::-1]
        if "session=1" not in request.headers.get("Cookie", ""):
            rows = []
        elif query["method"] == "message.get":
            rows = [
                message for message in newest_first if int(query["user_id"]) in (message.sender, message.to)
            ]
            for message in rows:
                message.opened = True
        else:
            latest = {message.sender + message.to: message for message in self.board.messages}
            rows = [message for message in newest_first if message in latest.values()]
        batch = rows[int(query["skip"]) :][: int(query["limit"])]
        return Answer(
            json.dumps({"response": list(map(self.row, batch))}, ensure_ascii=False), encoding="cp1251"
        )

    def row(self, message):
        other = message.to if message.sender == HOST else message.sender
        return {
            "id": str(message.id),
            "subject": message.subject,
            "message": escape(message.body),
            "user_id": str(other),
            "username": self.board.name_of(other),
            "status": str(int(message.sender == HOST)),
            "posted": str(int(message.sent_at.timestamp())),
        }


ENGINES = {
    "phpbb": PhpBB,
    "vbulletin": VBulletin,
    "xenforo": XenForo,
    "xenforo api": XenForoApiPages,
    "invision": Invision,
    "mybb": Mybb,
}
