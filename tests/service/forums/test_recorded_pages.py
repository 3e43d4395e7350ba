"""Pages of real boards, against their databases and against the labels of the Harvest corpus."""

import json
import re
from contextlib import closing
from datetime import UTC, datetime

import pytest
from rapidfuzz import fuzz

from parsers.markup import read_markup
from service.forums.client import HttpReply
from service.forums.dates import BoardZone
from service.forums.messages.channel import ForumMessages, credentials_for
from service.forums.outside import read_saved_page
from service.forums.page import read_page
from service.forums.pager import neighbours
from service.forums.ports import ForumFault, ThreadAddress
from service.forums.profile import profiles
from service.forums.site_thread import refusal_to_post
from tests.service.forums.loopback import failure
from tests.support.needs import outside

NOW = datetime(2026, 12, 25, 10, tzinfo=UTC)
FIRST_PAGE = [*range(2, 16), 17]
TOPICS = {
    "topic_page1": FIRST_PAGE,
    "topic_page1_guest": FIRST_PAGE,
    "topic_page1_moderator": range(2, 16),
    "topic_page2": range(18, 28),
    "topic_page2_before_silent_edit": range(17, 27),
    "topic_page2_moderator": range(17, 28),
    "topic_start_past_end": range(18, 28),
    "reply_success": range(18, 28),
    "topic_locked": range(28, 35),
    "topic_with_unapproved_author": [35, 37, 38],
    "topic_with_unapproved_moderator": [35, 37, 38],
}
REFUSALS = {
    "login": ForumFault.LOGIN_NEEDED,
    "error_bad_password": ForumFault.PASSWORD,
    "error_unknown_user": ForumFault.PASSWORD,
    "error_login_captcha": ForumFault.CAPTCHA,
    "error_login_no_token": ForumFault.REFUSED,
    "error_no_topic": ForumFault.NO_THREAD,
    "error_reply_not_logged_in": ForumFault.LOGIN_NEEDED,
}
ANSWERS_TO_A_POST = {
    "error_empty_message": ForumFault.REFUSED,
    "error_too_long": ForumFault.REFUSED,
    "error_form_too_fast": ForumFault.REFUSED,
    "error_post_review": ForumFault.REFUSED,
    "error_reply_not_logged_in": ForumFault.REFUSED,
    "error_flood": ForumFault.FLOOD,
    "error_locked_topic": ForumFault.LOCKED,
    "reply_needs_approval": ForumFault.AWAITS_APPROVAL,
    "reply_success": None,
}


def read(path):
    return read_saved_page(path.read_bytes(), NOW, BoardZone(UTC, insisted=True))


def phpbb_posts(name):
    return {post.id: post for post in read(outside("phpbb") / f"{name}.html")}


def phpbb_page(name):
    text = (outside("phpbb") / f"{name}.html").read_text(encoding="utf-8")
    return read_page(
        HttpReply("http://127.0.0.1/viewtopic.php", text, "utf-8", NOW), profiles()["phpbb"], BoardZone(UTC)
    )


def own_words(post):
    return " ".join(read_markup(post.body, post.markup).text.split())


def agrees(post, label):
    """The labels glue lines together, keep quotes and code, and in one case stop short."""
    lines = ["".join(line.split()) for line in read_markup(post.body, post.markup).text.splitlines()]
    ours, theirs = "".join(lines), "".join(label.split())
    if re.search("<blockquote|<code", post.body):
        return len(ours) < len(theirs) and all(line in theirs for line in lines)
    return fuzz.ratio(ours, theirs) >= 90 or ours.startswith(theirs)


@pytest.mark.parametrize("name", TOPICS)
def test_a_phpbb_topic_agrees_with_the_database(name):
    posts = phpbb_posts(name)

    assert list(map(int, posts)) == list(TOPICS[name])
    for row in json.loads((outside("phpbb") / "posts_in_db.json").read_bytes()):
        if post := posts.get(str(row["post_id"])):
            assert (post.author, post.author_id) == (row["username"], str(row["poster_id"]))
            assert (post.posted_at.timestamp(), post.precision) == (row["post_time"], "second")
            assert post.edited == bool(row["post_edit_count"])


def test_phpbb_posts_give_their_authors_own_words():
    posts = phpbb_posts("topic_page1") | phpbb_posts("topic_page2")
    expected = {
        "4": "Голосую против Веры",
        "5": "За что?!",
        "6": "Голосую против Бориса",
        "7": "Голосую против Гоши",
        "9": "Голосую против Бориса",
        "10": "Это пример, а не голос.",
        "11": "Голосую против Night_Owl Думаю вслух.",
        "13": "Голосую против Бориса (правка модератора)",
        "19": "Голосую против Веры",
        "21": "Три уровня.",
        "22": "до цитаты после цитаты",
    }

    assert {number: own_words(posts[number]) for number in expected} == expected


def test_a_body_changes_only_when_it_is_edited():
    def changed(one, other):
        ours, theirs = phpbb_posts(one), phpbb_posts(other)
        return [number for number in ours if number in theirs and ours[number].body != theirs[number].body]

    assert changed("topic_page1", "topic_page1_guest") == []
    assert changed("topic_page1", "topic_page1_moderator") == []
    assert changed("topic_page2", "topic_page2_before_silent_edit") == ["26"]


def test_phpbb_pages_lead_to_each_other():
    topic = "http://127.0.0.1/viewtopic.php?t=2"

    assert neighbours(phpbb_page("topic_page1_guest")) == (None, f"{topic}&start=15")
    assert neighbours(phpbb_page("topic_start_past_end")) == (topic, None)


@pytest.mark.parametrize(("name", "fault"), REFUSALS.items())
def test_a_phpbb_refusal_is_recognised(name, fault):
    assert failure(phpbb_posts, name).fault == fault


@pytest.mark.parametrize(("name", "fault"), ANSWERS_TO_A_POST.items())
def test_the_answer_to_a_phpbb_post_is_recognised(name, fault):
    refusal = refusal_to_post(phpbb_page(name))

    assert (refusal and refusal.fault) == fault


def test_no_other_phpbb_page_passes_for_a_topic():
    others = [path for path in outside("phpbb").iterdir() if path.stem not in TOPICS]

    assert others
    for path in others:
        failure(read, path)


@pytest.mark.parametrize(
    ("name", "author", "moment"),
    [
        ("invision4-a", "Wanyoike Alex", "2020-04-04 16:21:20"),
        ("invision4-b", "RobMan", "2007-07-26 17:15:30"),
        ("phpbb-old-a", "kimiraikkonen", "2018-12-19 10:58:00"),
        ("phpbb-old-b", "Timbaland", "2019-05-28 09:16:00"),
        ("vbulletin-a", "Docere", "2020-04-05 19:39:00"),
        ("xenforo2-a", "snow755", "2019-06-03 20:32:58"),
        ("xenforo2-b", "Bard", "2020-04-24 04:28:26"),
        ("xenforo2-c", "kumar130491", "2018-11-22 12:02:44"),
    ],
)
def test_a_real_thread_agrees_with_its_labels(name, author, moment):
    posts = read(outside("threads") / f"{name}.html")
    labels = json.loads((outside("threads") / f"{name}.json").read_bytes())["posts"]

    assert (posts[-1].author, f"{posts[-1].posted_at:%Y-%m-%d %H:%M:%S}") == (author, moment)
    for post, label in zip(posts, labels, strict=True):
        assert post.id in label["post_link"] or post is posts[0]  # Its link may be the thread's.
        assert post.author == label["user"] or post.author_id in re.findall(r"\d+", label["user"])
        assert str(post.posted_at.day) in label["datetime"] or post.precision == "second"
        assert agrees(post, label["post_text"])


def test_the_recorded_inbox_and_private_message_of_a_russian_phpbb_are_read(serve):
    def recorded(request):
        name = "pm_message" if request.query.get("mode") == "view" else "pm_inbox"
        return (outside("phpbb") / f"{name}.html").read_text(encoding="utf-8")

    outside("phpbb")
    address = ThreadAddress(serve(recorded).url + "/", "phpbb", "UTC", "Ведущий", "пароль")
    with closing(ForumMessages(credentials_for(address))) as forum:
        (arrival,) = forum.fetch({}, datetime(2020, 1, 1, tzinfo=UTC), ["59"]).arrivals
        assert (forum.open(arrival.raw).author, forum.check().filled) == ("Аня", 0.04)
    assert (arrival.key, arrival.stamp.date().isoformat(), arrival.to_the_minute) == ("1", "2026-12-25", True)
