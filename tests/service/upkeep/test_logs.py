import logging

from service.play.core import codes
from service.upkeep.logs import DiscreetFormatter


def formatted(message, error=None):
    info = error and (type(error), error, error.__traceback__)
    return DiscreetFormatter().format(logging.LogRecord("library", logging.ERROR, "", 0, message, (), info))


def test_a_traceback_keeps_its_places_and_types_and_loses_the_errors_words():
    role, order = "мафия", "Стреляю в Катю"
    try:
        try:
            raise KeyError(role)
        except KeyError as cause:
            raise ValueError(order) from cause
    except ValueError as error:
        line = formatted("failed", error)
    assert all(kept in line for kept in ("KeyError", "ValueError", "test_logs.py"))
    assert role not in line
    assert order not in line


def test_links_codes_and_passwords_in_urls_are_hidden_whoever_logs_them():
    message = f"Exception on /l/{codes.new_link()} [GET] #{codes.new_code()} postgresql://me:secret@db/games"
    assert formatted(message).endswith("Exception on /l/*** [GET] #*** postgresql://***@db/games")
