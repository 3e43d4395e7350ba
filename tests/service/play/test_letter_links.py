"""What a player can tap in a letter."""


def test_the_threads_address_and_the_personal_page_are_links(game):
    thread, own = game.see(lambda tx: (f"{tx.url}/g/{tx.game.slug}", f"{tx.url}/l/{tx.seat('Юля').link}"))
    card, opening = game.letters("Юля")
    assert f'href="{own}"' in card.html
    assert f'href="{thread}"' in opening.html
