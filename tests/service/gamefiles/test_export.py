from dataclasses import replace

import pytest

from service.gamefiles.export import game_file_text
from service.play.setup.create import create_game
from tests.service.gamefiles.test_game_file import DOCS, HEAD, read

ODD = (
    HEAD
    + """calendar: {deadline: , day: 36 ч 5 с, review: 0, days_off: [сб, 01.01.2027]}
post_votes: false
post_votes_every: 6h
greeting: "Привет: всем\\n  # и вам"
role_names: {vizier: "*Комиссар*"}
table: {town: 3, mafia: 1}
players: ["007", "tRue", {name: "1.5", aliases: ["а, б"], note: "да"}, "[Клан] Ёж"]
"""
)


@pytest.mark.parametrize(
    "source", [ODD, *(path.read_text() for path in sorted(DOCS.glob("examples/*.yaml")))]
)
def test_an_exported_game_loads_again_without_its_cards(club, source):
    plan = read(source)
    with club.world.look(create_game(club.world, club.master_id, plan)) as tx:
        text = game_file_text(tx.game)
        secrets = [tx.game.secret, *(each for seat in tx.game.seats for each in (seat.code, seat.link))]

    assert read(text) == replace(plan, players=[replace(player, card=None) for player in plan.players])
    assert not any(secret in text for secret in secrets)
