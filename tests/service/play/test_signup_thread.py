import pytest

from service.forums.ports import ForumPost
from service.play.setup.signup_thread import take_from_thread, wish_in
from service.store.models import Admission, Signup
from tests.support.club import MONDAY


@pytest.mark.parametrize(
    "text",
    [
        "Пишусь",
        "ПИШУСЬ!!!",
        "Всем привет) Я тоже пишусь",
        "+",
        "Играю.",
        "Запишите меня, пожалуйста",
        "Я в запас",
    ],
)
def test_a_wish_to_play_is_found(text):
    assert wish_in(text) == Admission.NEW


@pytest.mark.parametrize(
    "text", ["Выписываюсь", "Простите, не смогу", "Я не играю", "Пишусь. А нет, вычеркните меня"]
)
def test_a_wish_to_leave_is_found(text):
    assert wish_in(text) == Admission.WITHDRAWN


@pytest.mark.parametrize(
    "text",
    ["Кто хочет играть, пишите «Пишусь»", "Когда старт?", "Играю в другой партии", "Пока не пишусь", "2+2"],
)
def test_talk_is_no_wish(text):
    assert wish_in(text) is None


def post(author, body):
    return ForumPost("1", f"id-{author}", author, MONDAY, body, "html", "")


def test_each_account_gets_one_entry_and_reading_again_undoes_no_decision():
    signup = Signup()
    posts = [
        post("Юля", "Пишусь"),
        post("Олег", "<blockquote>Пишусь</blockquote>Удачи!"),
        post("Инна", "+"),
        post("Инна", "Пишусь, если плюс не считается"),
    ]
    assert take_from_thread(signup, MONDAY, posts) == 2
    yulia, inna = signup.applicants
    yulia.admission, inna.admission = Admission.DECLINED, Admission.ACCEPTED

    assert take_from_thread(signup, MONDAY, posts) == 0
    take_from_thread(signup, MONDAY, [*posts, post("Инна", "Выписываюсь"), post("Юля", "Ну я пишусь же")])
    assert [each.admission for each in signup.applicants] == [Admission.DECLINED, Admission.WITHDRAWN]
