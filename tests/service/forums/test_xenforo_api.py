import json
from datetime import timedelta

import pytest

from service.forums.ports import ForumFault
from tests.service.forums.loopback import Answer, failure, ids, posted
from tests.service.forums.pretend import START

SUMMARY = "<p><b>Утро</b></p><p>Ночник_12</p>"


def refusal(status, code, message=""):
    return Answer(json.dumps({"errors": [{"code": code, "message": message}]}), status)


class Api:
    def __init__(self):
        self.rows = []
        self.new_state = "visible"
        self.refusal = None
        self.key_type = "user"
        self.friendly = True
        for number in range(7):
            self.add(f"Пост {number}")

    def add(self, message):
        number = len(self.rows) + 1
        self.rows.append(
            {
                "post_id": number,
                "thread_id": 7,
                "user_id": 5,
                "username": "Аня",
                "post_date": int(START.timestamp()) + number,
                "last_edit_date": 0,
                "message": message,
                "message_state": self.new_state,
            }
        )

    def __call__(self, request):
        if request.headers["XF-Api-Key"] != "key":
            return refusal(401, "api_key_not_found")
        if not self.friendly:
            assert request.path == "/forum/index.php"
            request.path = "/forum/" + next(iter(request.query))
        if request.path == "/forum/api/index/":
            return json.dumps({"key": {"type": self.key_type}})
        if request.path == "/forum/api/users/find-name":
            found = request.query["username"] == "Ведущий"
            return json.dumps({"exact": {"user_id": 2, "username": "Ведущий"} if found else None})
        if (request.method, request.path) == ("POST", "/forum/api/posts/"):
            if self.refusal:
                return self.refusal
            assert request.form()["thread_id"] == "7"
            self.add(request.form()["message"])
            return json.dumps({"success": True, "post": self.rows[-1]})
        if request.path == "/forum/api/posts/2/":
            return json.dumps({"post": self.rows[1]})
        assert request.path == "/forum/api/threads/7/posts"
        page, last = int(request.query["page"]), (len(self.rows) + 2) // 3
        if page > last:
            return refusal(400, "invalid_page")
        pagination = {"current_page": page, "last_page": last}
        return json.dumps({"posts": self.rows[page * 3 - 3 : page * 3], "pagination": pagination})


@pytest.fixture
def server(serve):
    return serve(Api())


@pytest.fixture
def forum(server, connect):
    return connect(server.url + "/forum/threads/mafia.7/", api_key="key")


@pytest.mark.parametrize("path", ["threads/mafia-2.7/page-2#post-5", "index.php?threads/7/", "posts/2/"])
def test_any_address_of_the_thread_gives_its_public_posts(server, connect, path):
    rows = server.respond.rows
    server.respond.friendly = "index.php" not in path
    rows[2]["message_state"] = "deleted"
    rows[0]["last_edit_date"] = rows[0]["post_date"] + 59

    fetch = connect(f"{server.url}/forum/{path}", api_key="key").read_since(START)

    assert ids(fetch) == ["1", "2", "4", "5", "6", "7"]
    assert (fetch.posts[0].markup, fetch.posts[0].edited_at) == ("bbcode", START + timedelta(minutes=1))


def test_the_tail_survives_the_loss_of_its_page(server, forum):
    cursor = forum.read_tail({}).cursor
    del server.respond.rows[5:]

    assert ids(forum.read_tail(cursor))[-1] == "5"


def test_a_post_is_read_back(server, forum):
    post = forum.publish(SUMMARY)

    assert (post.id, post.body, len(posted(server))) == ("8", "[b]Утро[/b]\n\n[plain]Ночник_12[/plain]", 1)


def test_a_moderated_post_awaits_approval(server, forum):
    server.respond.new_state = "moderated"

    assert failure(forum.publish, SUMMARY).fault == ForumFault.AWAITS_APPROVAL


def test_a_refusal_carries_the_boards_words(server, forum):
    server.respond.refusal = refusal(403, "no_permission", "Нельзя")

    error = failure(forum.publish, SUMMARY)

    assert (error.fault, error.detail) == (ForumFault.REFUSED, "Нельзя")


@pytest.mark.parametrize("login", ["Ведущий", "2"])
def test_a_super_user_key_is_told_whom_to_act_as(server, connect, login):
    server.respond.key_type = "super"

    connect(server.url + "/forum/threads/7/", api_key="key", login=login).publish(SUMMARY)

    assert [request.headers["XF-Api-User"] for request in posted(server)] == ["2"]


@pytest.mark.parametrize(("key_type", "login"), [("super", None), ("super", "Никто"), ("guest", None)])
def test_a_key_that_acts_for_no_member_posts_nothing(server, connect, key_type, login):
    server.respond.key_type = key_type
    forum = connect(server.url + "/forum/threads/7/", api_key="key", login=login)

    assert failure(forum.publish, SUMMARY).fault == ForumFault.API_GUEST
    assert posted(server) == []


@pytest.mark.parametrize(
    ("code", "fault"),
    [("must_wait_x_seconds_before_performing_this_action", "flood"), ("missing_scope", "api_scope")],
)
def test_a_refusal_is_known_by_its_code_in_any_language(server, forum, code, fault):
    server.respond.refusal = refusal(400, code, "Тема закрыта")

    assert failure(forum.publish, SUMMARY).fault == fault


def test_a_refused_key_is_sent_once(server, connect):
    forum = connect(server.url + "/forum/threads/7/", api_key="old")

    assert [failure(forum.read_tail, {}).fault for _ in range(2)] == [ForumFault.PASSWORD] * 2
    assert len(server.requests) == 1


def test_an_answer_of_another_shape_is_a_forum_error(server, forum):
    server.respond = lambda request: "[1, 2]"

    assert failure(forum.read_tail, {}).fault == ForumFault.LAYOUT
