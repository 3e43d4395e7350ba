from dataclasses import replace
from datetime import timedelta

import pytest

from service.forums.ports import ForumFault
from tests.service.forums.loopback import Answer, failure, posted, redirect
from tests.service.forums.pretend import ACCOUNT
from tests.service.forums.skins import INVISION, MYBB, PROSILVER, SKINS, VBULLETIN_3, XENFORO

SUMMARY = "<p><b>Утро</b> доброе</p><p>Ночник 12</p>"
WRITABLE = {name: skin for name, skin in SKINS.items() if skin is not MYBB}
every_skin = pytest.mark.parametrize("skin", WRITABLE.values(), ids=WRITABLE)


@every_skin
def test_a_post_is_sent_once_and_read_back(pretend, skin):
    board, server, forum = pretend(skin, 20, **ACCOUNT)

    first, second = forum.publish(SUMMARY), forum.publish(SUMMARY)

    assert (first.id, second.id, first.author, len(board.posts)) == ("21", "22", "Ведущий", 22)
    assert "Ночник 12" in first.body
    assert len(posted(server)) == 3


@pytest.mark.parametrize(
    ("skin", "fields"),
    [
        (PROSILVER, {"token", "message", "post", "disable_smilies"}),
        (XENFORO, {"token", "message"}),
        (INVISION, {"token", "topic_comment_7"}),
    ],
    ids=["phpbb", "xenforo", "invision"],
)
def test_only_the_fields_that_mean_post_this_are_sent(pretend, skin, fields):
    _, server, forum = pretend(skin, **ACCOUNT)

    forum.publish(SUMMARY)

    assert set(posted(server)[-1].form()) == fields


def test_a_windows_1251_board_gets_its_own_encoding(pretend):
    _, server, forum = pretend(VBULLETIN_3, **ACCOUNT)

    forum.publish("<p>Ёж 🙂</p><p>Ночник</p>")

    assert posted(server)[-1].form("cp1251")["message"] == "Ёж &#128578;\n\nНочник"


@every_skin
@pytest.mark.parametrize(
    ("words", "fault", "wait"),
    [
        ("Вы должны подождать 12 секунд.", ForumFault.FLOOD, timedelta(seconds=12)),
        ("Эта тема закрыта.", ForumFault.LOCKED, None),
        ("Сообщение должно быть одобрено модератором.", ForumFault.AWAITS_APPROVAL, None),
        ("Вам необходимо авторизоваться.", ForumFault.REFUSED, None),
        ("Спасибо!", ForumFault.UNCLEAR_WRITE, None),
    ],
)
def test_a_post_that_did_not_appear_is_explained_and_not_sent_again(pretend, skin, words, fault, wait):
    board, server, forum = pretend(skin, **ACCOUNT)
    board.on_reply = lambda text: board.say(words)

    error = failure(forum.publish, SUMMARY)

    assert (error.fault, error.retry_after, len(posted(server))) == (fault, wait, 2)


@pytest.mark.parametrize(
    "answer", [None, Answer(status=504), redirect("/gone", 303), Answer("Спасибо!")], ids=str
)
def test_a_post_that_landed_is_found_whatever_the_answer(pretend, answer):
    board, _, forum = pretend(PROSILVER, **ACCOUNT)

    def land_among_others(text):
        board.add(12)
        board.accept(text)
        board.add(12)
        return answer

    board.on_reply = land_among_others

    assert forum.publish(SUMMARY).id == "16"


def test_a_post_merged_into_our_previous_one_is_found(pretend):
    board, _, forum = pretend(PROSILVER, **ACCOUNT)

    def merge(text):
        board.posts[-1]["body"] += f"<br>Добавлено через 5 минут:<br>{text}"
        return redirect(PROSILVER.thread)

    board.on_reply = merge
    post = forum.publish(SUMMARY)

    assert (post.id, post.edited) == ("3", True)


def test_a_shield_that_comes_up_after_the_write_leaves_it_unclear(pretend):
    board, server, forum = pretend(PROSILVER, **ACCOUNT)

    def land_then_shield(text):
        server.respond = lambda request: Answer("<title>Just a moment...</title>", 403)
        return board.accept(text)

    board.on_reply = land_then_shield

    assert failure(forum.publish, SUMMARY).fault == ForumFault.UNCLEAR_WRITE


@every_skin
def test_a_refused_password_is_not_sent_again(pretend, skin):
    _, server, forum = pretend(skin, login="Ведущий", password="не тот")

    assert len(forum.read_tail({}).posts) == 3
    assert failure(forum.publish, SUMMARY).fault == ForumFault.PASSWORD
    assert len(posted(server)) == 1


def test_nothing_is_sent_to_a_hosting_that_bars_robots(pretend):
    _, server, forum = pretend(MYBB, engine="mybb", **ACCOUNT)

    assert failure(forum.publish, SUMMARY).fault == ForumFault.BARS_ROBOTS
    assert server.requests == []


def test_the_threads_of_one_account_log_in_once(pretend, connect):
    _, server, talk = pretend(PROSILVER, **ACCOUNT)

    talk.publish(SUMMARY)
    connect(server.url + PROSILVER.thread, **ACCOUNT).publish(SUMMARY)

    assert ["password" in request.form() for request in posted(server)] == [True, False, False]


def test_a_reopened_thread_gets_a_new_try_and_its_sibling_does_not(pretend, connect):
    account = {"login": "Ведущий", "password": "не тот"}
    _, server, talk = pretend(PROSILVER, **account)
    votes = connect(server.url + PROSILVER.thread, **account)
    talk.read_tail({})
    votes.read_tail({})
    assert len(posted(server)) == 1

    talk.close()
    connect(server.url + PROSILVER.thread, **account).read_tail({})
    votes.read_tail({})

    assert len(posted(server)) == 2


def test_no_password_is_sent_with_a_captcha_unsolved(pretend):
    login = PROSILVER.login.replace("</form>", '<div class="g-recaptcha"></div></form>')
    _, server, forum = pretend(replace(PROSILVER, login=login), **ACCOUNT)

    assert failure(forum.publish, SUMMARY).fault == ForumFault.CAPTCHA
    assert posted(server) == []


def test_no_password_is_sent_to_a_form_on_another_site(pretend, serve):
    stranger = serve(lambda request: "")
    login = PROSILVER.login.replace('action="', f'action="{stranger.url}/')
    _, _, forum = pretend(replace(PROSILVER, login=login), **ACCOUNT)

    assert failure(forum.publish, SUMMARY).fault == ForumFault.BAD_URL
    assert stranger.requests == []


def test_opening_a_forum_and_asking_for_a_posts_source_fetch_nothing(pretend):
    _, server, forum = pretend(PROSILVER, engine="phpbb")

    assert forum.source(SUMMARY) == "[b]Утро[/b] доброе\n\nНочник 12"
    assert server.requests == []
