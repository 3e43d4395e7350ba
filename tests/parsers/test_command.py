import json

from typer.testing import CliRunner

from service.cli.parse import app
from tests.parsers.test_rulebooks import COVEN

LINE = {"rules": "century", "phase": "day", "players": ["Юля", "Олег"], "sender": "Олег", "text": "За Юлю"}


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(arguments), input=stdin)


def test_a_bad_line_gets_an_error_and_the_stream_goes_on():
    bad = [
        {**LINE, "rules": "chess"},
        {**LINE, "phase": "noon"},
        {**LINE, "sender": "Коля"},
        {**LINE, "role": "king"},
        {**LINE, "text": None},
        {**LINE, "eml": "no/such.eml"},
        {**LINE, "rules": "spirits", "phase": "night", "side": "keepers", "role": "leader"},
        {"text": "За Юлю"},
        [],
    ]
    lines = [b"{oops", b"\xff\xfe", *(json.dumps(line).encode() for line in [*bad, {**LINE, "note": 1}])]
    result = run("--jsonl", stdin=b"\n".join(lines))
    *errors, last = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 0
    assert [bool(answer["error"]) for answer in errors] == [True] * (len(lines) - 1)
    assert last == {"status": "clear", "orders": [["vote", "Юля"]]}


def test_one_phrase_is_answered_in_russian():
    result = run("Проверяю Юлю, результат Олегу", "--players", "Инна, Юля, Олег", "--role", "vizier")
    assert result.stdout == "Ход понят: проверка: Юля, результат получит Олег\n"


def test_an_unsure_phrase_shows_the_reason_and_the_question():
    result = run("Голосую за Сашу", "--players", "Александр,Александра")
    assert "подходит нескольким игрокам" in result.stdout
    assert "2. голос: Александра" in result.stdout


def test_a_wrong_option_is_named_with_its_choices():
    result = run("Юля", "--players", "Юля", "--role", "king")
    assert result.exit_code == 1
    assert "vizier" in result.stderr


def test_explain_shows_the_candidates_the_score_and_the_veto():
    result = run("Охраняю Юлю или Олега", "--players", "Инна, Юля, Олег", "--role", "guard", "--explain")
    assert "Вариант «охрана: Юля»" in result.stdout
    assert "Уверенность" in result.stdout
    assert "другой вариант того же хода" in result.stdout


def test_the_rules_may_be_a_file_or_a_rulebook(tmp_path):
    path = tmp_path / "rules.yaml"
    path.write_text(json.dumps(COVEN, ensure_ascii=False), encoding="utf-8")
    result = run("Арестую Юлю", "--players", "Инна, Юля", "--role", "marshal", "--rules", str(path))
    assert result.stdout == "Ход понят: арест: Юля\n"
    line = {**LINE, "rules": COVEN, "phase": "night", "role": "marshal", "text": "Арестую Юлю"}
    assert json.loads(run("--jsonl", stdin=json.dumps(line)).stdout)["orders"] == [["jail", "Юля"]]
