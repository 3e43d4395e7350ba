"""Names and posts that are within the limits, and far larger than usual."""

from service.play.setup.create import LONGEST_NAME
from tests.support.club import TABLE


def test_the_longest_name_leaves_the_votes_in_view_on_a_phone(app, club, visit):
    name = "W" * LONGEST_NAME
    game = club.new_game({(name if seat == "Паша" else seat): card for seat, card in TABLE.items()})
    game.post("Юля", "Голосую против Димы")
    page = visit(app, width=390)
    page.goto(game.see(lambda tx: f"/g/{tx.game.slug}/votes"))

    vote = page.locator("table").get_by_role("link", name="Дима").bounding_box()
    assert vote["x"] + vote["width"] <= 390


def test_a_post_of_ten_thousand_dots_costs_nobody_his_vote(club, game):
    club.at("20:59:57")
    game.post("Инна", ".\n" * 10_000, work=False)
    game.post("Юля", "Голосую против Димы", work=False)
    game.close_phase()
    assert game.standing == [["Юля", "vote", "Дима"]]
