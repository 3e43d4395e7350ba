"""The grammar alone, over strings of symbols."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.clauses.grammar import ArgumentShape, parse

SYMBOLS = "nsvtiagmp-&|od:w"


def cut(symbols):
    return [symbols[start:end] for start, end in pairwise([0, *(shape.end for shape in parse(symbols))])]


@pytest.mark.parametrize(
    "clauses",
    [
        pytest.param("vpn stpn", id="иду к Олегу Дима стреляет в Лену"),
        pytest.param("vpn&pn", id="голосую за Юлю и за Игоря"),
        pytest.param("vn &vpn", id="щипаю Юлю и стреляю в Олега"),
        pytest.param("vn &ntn", id="смотрю Егора и Хюррем убивает Вову"),
        pytest.param("n&v", id="его и забираю"),
        pytest.param("apn st", id="блок на Олега он врёт"),
        pytest.param("d-iw vpn", id="чтобы не словить автогол голосую за Олега"),
        pytest.param("dnt vn", id="если меня посадят забираю Игоря"),
    ],
)
def test_clauses_are_found_without_commas(clauses):
    symbols = clauses.replace(" ", "")
    assert cut(symbols) == clauses.split()


def test_an_argument_keeps_its_denial_preposition_and_thing():
    (clause,) = parse("v-pmgn")  # иду не в тёмные покои Ибрагима
    assert clause.arguments == (ArgumentShape(person=5, preposition=2, owned=4, refusal=1),)


@given(st.text(SYMBOLS, min_size=1, max_size=30))
def test_every_string_is_covered_by_its_clauses(symbols):
    assert "".join(cut(symbols)) == symbols
