import json
from dataclasses import replace
from email import message_from_bytes, policy

import pytest
from typer.testing import CliRunner

from engine.orders import Order
from parsers.reader import Reader
from service.cli.main import app
from service.demo.auto import START, play_to_the_end
from service.demo.clock import MovableClock
from service.demo.demo_game import dealt_demo
from service.demo.script import script_for
from service.rulebooks.ready import RULESETS
from service.web.app import create_app
from tests.support.browser import visitor, words

VILLAGE = {
    "sides": {"folk": {"name": "селяне"}, "pack": {"name": "стая", "wins": "parity"}},
    "roles": {
        "seer": {"name": "Ворожея", "side": "folk", "count": 4, "abilities": ["omen"]},
        "wolf": {"name": "Волк", "side": "pack", "count": 1, "abilities": ["bite"]},
    },
    "abilities": {"omen": {"name": "примета", "do": "manual"}, "bite": {"name": "укус", "do": "kill"}},
    "day": {"first": False, "last_words": "all"},
}


def demo(*args):
    return CliRunner().invoke(app, ["demo", *map(str, args)])


def posts(folder):
    return [json.loads(line) for line in (folder / "forum.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(("ruleset", "seed"), [("century", 15), ("spirits", 14)])
def test_a_game_reaches_a_winner_and_leaves_a_transcript(ruleset, seed, tmp_path, monkeypatch):
    real = tmp_path / "real.db"
    monkeypatch.setenv("NOCHNIK_DATABASE_URL", f"sqlite:///{real}")
    result = demo("--auto", "--rules", ruleset, "--seed", seed, "--transcript", tmp_path)

    assert result.exit_code == 0, result.output
    assert result.stdout.splitlines()[-1] in [f"winner: {side}" for side in RULESETS[ruleset].sides]
    assert not real.exists()
    files = sorted((tmp_path / "mail").iterdir())
    letters = [message_from_bytes(file.read_bytes(), policy=policy.default) for file in files]
    ours = {letter["Message-ID"] for letter in letters if letter["Auto-Submitted"]}
    theirs = [letter for letter in letters if not letter["Auto-Submitted"]]
    assert len({letter["To"] for letter in letters if "карточка" in letter["Subject"]}) == 11
    assert theirs
    assert all(letter["In-Reply-To"] in ours for letter in theirs)
    thread = posts(tmp_path)
    assert all(set(post) == {"id", "author", "posted_at", "precision", "text"} for post in thread)
    assert len({post["author"] for post in thread}) > 5
    assert "Кто кем был" in thread[-1]["text"]


def test_the_same_seed_gives_the_same_game_and_replaces_an_old_transcript(tmp_path):
    def play():
        output = demo("--auto", "--rules", json.dumps(VILLAGE), "--seed", 2, "--transcript", tmp_path).stdout
        said = [(post["author"], post["posted_at"], post["text"]) for post in posts(tmp_path)]
        letters = sorted(file.name for file in (tmp_path / "mail").iterdir())
        return output, [post for post in said if post[0] != "Ночник"], letters

    first = play()
    (tmp_path / "mail" / "0999-to-fox.eml").touch()
    assert "winner" in first[0]
    assert play() == first


def test_a_clear_misreading_stops_the_game(monkeypatch):
    read = Reader.read

    def misread(reader, document, context):
        reading = read(reader, document, context)
        wrong = tuple(Order(order.action, (context.sender,)) for order in reading.orders)
        return replace(reading, orders=wrong) if not context.private else reading

    monkeypatch.setattr(Reader, "read", misread)
    result = demo("--auto", "--seed", 1)
    assert result.exit_code == 1
    assert "прочитано уверенно, но неверно" in result.stderr
    assert "winner" not in result.stdout


def test_a_folder_with_anything_in_it_is_left_alone(tmp_path):
    (tmp_path / "nochnik.db").write_text("a real game")
    result = demo("--auto", "--data-dir", tmp_path)
    assert result.exit_code == 1
    assert "не пуста" in result.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["a real game"]


def test_a_file_in_place_of_a_folder_gets_a_message(tmp_path):
    (file := tmp_path / "file").touch()
    for option in ("--transcript", "--data-dir"):
        result = demo("--auto", option, file)
        assert result.exit_code == 1
        assert str(file) in result.stderr


def test_unknown_rules_are_answered_with_the_known_ones():
    result = demo("--auto", "--rules", "chess")
    assert result.exit_code == 1
    assert "century, spirits" in result.stderr


def test_a_rulebook_with_a_fault_is_answered_with_its_line(tmp_path):
    (file := tmp_path / "rules.yaml").write_text("sides: {a: {}}\nroles: {b: {side: c}}", encoding="utf-8")
    result = demo("--auto", "--rules", file)
    assert result.exit_code == 1
    assert "Строка 2" in result.stderr


def test_a_rulebook_of_the_masters_is_played_at_a_table_that_it_fits(tmp_path):
    (file := tmp_path / "rules.json").write_text(json.dumps(VILLAGE))
    result = demo("--auto", "--rules", file, "--seed", 2, "--transcript", tmp_path)

    assert result.stdout.splitlines()[-1] in ("winner: folk", "winner: pack"), result.output
    thread = " ".join(post["text"] for post in posts(tmp_path))
    assert "5. Рыжая Лиса" in thread
    assert "6. " not in thread
    assert "Присмотритесь" in thread or "Эх вы!" in thread


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("service.cli.demo.find_spec", lambda name: None)
    result = demo("--auto")
    assert result.exit_code == 1
    assert "[demo]" in result.stderr


def test_a_city_game_reaches_a_winner_and_its_chronicle_tells_of_a_succession(tmp_path):
    with dealt_demo(tmp_path, script_for(RULESETS["city"]), 2, MovableClock(START)) as game:
        assert play_to_the_end(game) in RULESETS["city"].sides
        with game.world.look(game.game_id) as tx:
            slug = tx.game.slug
        page = words(visitor(create_app(game.world)).get(f"/g/{slug}"))

    assert "а при раздаче — " in page
    assert "место освободилось" in page
    assert page.index("День 1") < page.index("Подсчёт") < page.index("Ночь 1")
