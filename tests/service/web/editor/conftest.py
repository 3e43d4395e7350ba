import io
import json

import pytest

from engine.rulebook.reading import read_rulebook
from service.store.models import OwnRulebook
from tests.engine.small_rulebook import SMALL
from tests.service.web.setup.forms import press


class Editor:
    """One rulebook of the master's, as he sees and changes it."""

    def __init__(self, club, master, written):
        self.club, self.master = club, master
        file = io.BytesIO(json.dumps(written).encode()), "rules.yaml"
        self.path = master.send("/rulebooks/upload", follow=False, file=file).location
        self.id = int(self.path.rpartition("/")[2])

    @property
    def book(self):
        with self.club.world.db.read() as db:
            return read_rulebook(db.get(OwnRulebook, self.id).written)

    def get(self, page=""):
        return self.master.get(self.path + page)

    def press(self, page, button="Сохранить", changes=None):
        return press(self.master, self.path + page, button, changes)

    def send(self, page, **fields):
        return self.master.send(self.path + page, **fields)


@pytest.fixture
def editor_of(club, master):
    return lambda written: Editor(club, master, written)


@pytest.fixture
def editor(editor_of):
    return editor_of(SMALL)
