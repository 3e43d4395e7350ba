import pytest

from service.web.app import create_app
from tests.support.browser import browser, visit, visitor

__all__ = ["browser", "visit"]


@pytest.fixture
def app(club):
    app = create_app(club.world)
    app.testing = True
    return app


@pytest.fixture
def stranger(app):
    return visitor(app)


@pytest.fixture
def master(app):
    """A client that is logged in as the club's master."""
    client = visitor(app)
    assert client.log_in().status_code == 302
    return client
