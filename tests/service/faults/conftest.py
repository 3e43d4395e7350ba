import pytest

from tests.service.faults.forum import forum_of
from tests.service.faults.live import live_club


@pytest.fixture
def club(tmp_path):
    """Here `game` and `night` too are played through Dovecot and a real SMTP server."""
    with live_club(tmp_path / "data") as club:
        yield club


@pytest.fixture
def forum(club):
    with forum_of(club) as forum:
        yield forum


@pytest.fixture(autouse=True)
def brisk_worker(monkeypatch):
    for pause in ("STEP", "IDLE", "LONG_POLL", "AFTER_FAILURE"):
        monkeypatch.setattr(f"service.worker.loop.{pause}", 0.05)
