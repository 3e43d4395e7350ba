"""Follows docs/extending.md to the letter in a copy of the project, and holds the reference to the format."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.rulebook import format as declared
from engine.rulebook.effect import TargetCondition
from engine.rulebook.effects import EFFECTS
from engine.rulebook.keys import keys_of
from tests.engine.small_rulebook import small_with

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
RULEBOOK = small_with({"abilities.check": {"name": "ковка", "do": "mend"}, "roles.citizen.armour": 1})
ROLES = {"Инна": "cop", "Олег": "citizen", "Вера": "citizen", "Юля": "goon"}


@pytest.fixture(scope="module")
def project(tmp_path_factory) -> Path:
    copy = tmp_path_factory.mktemp("project")
    for package in ("engine", "parsers", "service", "templates"):
        shutil.copytree(ROOT / package, copy / package)
    for name, kind, body in re.findall(r"`(\S+)`:\n\n```(\w+)\n(.*?)```", GUIDE, re.DOTALL):
        file = copy / name
        if kind == "diff":
            kept, *added = (line[1:] for line in body.splitlines(keepends=True))
            body = file.read_text(encoding="utf-8").replace(kept, "".join((kept, *added)), 1)
        file.write_text(body, encoding="utf-8")
    return copy


def nochnik(project: Path, *arguments: str, question: dict) -> str:
    command = [sys.executable, "-X", "utf8", "-c", "from service.cli.main import run; run()", *arguments]
    asked = json.dumps({"rules": RULEBOOK, **question})
    done = subprocess.run(command, cwd=project, input=asked, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_new_effect_is_understood_by_its_own_words(project):
    message = {
        "phase": "night",
        "players": list(ROLES),
        "sender": "Инна",
        "role": "cop",
        "text": "Залатаю Олега",
    }
    answer = json.loads(nochnik(project, "parse", "--jsonl", question=message))
    assert (answer["status"], answer["orders"]) == ("clear", [["check", "Олег"]])


def test_the_new_effect_plays_and_is_told(project):
    shot = ["Юля", "hit", "Олег"]
    phases = [{"orders": [shot]}, {"orders": [["Инна", "check", "Олег"], shot]}]
    players = {seat: {"role": role} for seat, role in ROLES.items()}
    account = nochnik(project, "adjudicate", "-", question={"players": players, "phases": phases})

    assert "Броня цели починена." in account
    assert account.count("Ночью никто не погиб.") == 2


def test_the_reference_names_every_key_effect_and_choice():
    reference = (ROOT / "docs" / "rulebooks.md").read_text(encoding="utf-8")
    groups = [it for it in vars(declared).values() if getattr(it, "__module__", "") == declared.__name__]
    keys = [key for group in (*groups, TargetCondition, *EFFECTS.values()) for key in keys_of(group)]
    choices = [it for key in keys for it in getattr(key.value, "choices", ()) if isinstance(it, str)]

    assert len(keys) > 100
    assert [
        word for word in (*EFFECTS, *(key.name for key in keys), *choices) if f"`{word}`" not in reference
    ] == []
