import pytest

from tests.support.club import Club
from tests.support.postgres import Postgres


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres").empty_database() if request.param == "postgres" else None


@pytest.fixture
def club(tmp_path, database_url):
    """Here every test that takes `club`, `game` or `night` runs on both databases."""
    club = Club(tmp_path / "data", database_url=database_url)
    yield club
    club.world.close()  # A test may have given it another.
