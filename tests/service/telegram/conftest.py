import pytest

from tests.support.telegram import Telegram
from tests.support.telegram_club import ClubBot


@pytest.fixture
def telegram(club):
    with Telegram(club.clock) as telegram:
        yield telegram


@pytest.fixture
def bot(club, telegram):
    return ClubBot(club, telegram)
