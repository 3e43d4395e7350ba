"""What large and awkward input costs: `python -m tests.benchmarks.inputs`."""

from contextlib import suppress
from time import process_time

from parsers.letters import read_letter, split_signature
from parsers.markup import read_markup
from service.gamefiles.faults import BadInput
from service.gamefiles.game_file import read_game_file
from service.gamefiles.roster import read_roster
from service.mail.domain_signature import signed_by_sender
from service.play.flow.tally import REQUEST
from tests.parsers.letters.build import OUR_LETTER, raw_letter

GAME = "title: Осень\nrules: century\nplayers: [Юля, Олег, Инна]\n"
PIECES = [
    *" \n.,;:-_=*~>#@\"'([<1aЯ",
    *(
        "a@",
        "a.",
        "a. ",
        ".\n",
        "> \n",
        "--\n",
        "# -\n",
        "[b]",
        "[quote",
        "<b>",
        "**a",
        "~~a",
        "=?",
        "От: ",
        "1:11 ",
    ),
]
BOUNCE = b"From: MAILER-DAEMON@example.com\r\n\r\n"
SIGNED = b"DKIM-Signature: d=example.com; a=rsa-sha256; h=from:to\r\n"
SIGNED += b"From: a@example.com\r\nTo: b@example.org\r\n\r\n"
READERS = {
    "a letter": lambda text: read_letter(raw_letter(text), [OUR_LETTER]),
    "a letter's headers": lambda text: read_letter(f"From: {text[:900]}\nSubject: {text}\n\n".encode()),
    "a bounce": lambda text: read_letter(BOUNCE + text.encode()),
    "a signed letter": lambda text: signed_by_sender(
        SIGNED + text.encode(), "b@example.org", lambda *_, **__: None
    ),
    "a reply to the room": split_signature,
    "a post": lambda text: [read_markup(text, markup) for markup in ("bbcode", "markdown", "html")],
    "a request for the count": REQUEST.search,
    "a roster": lambda text: read_roster(f"Юля a@b.ru\nОлег {text}я"),
    "a game file": lambda text: read_game_file(f"{GAME}greeting: {text}", None),
}
SHORT, LONG = 2000, 20_000


def seconds(read, text):
    start = process_time()
    with suppress(BadInput):
        read(text)
    return process_time() - start


def main():
    for faults in (1, 100, 1000):
        text = GAME + "".join(f"ключ{number}: 1\n" for number in range(faults))
        spent = seconds(lambda text: read_game_file(text, None), text)
        print(f"a game file with {faults} faults: {spent:.3f} s")
    for name, read in READERS.items():
        seconds(read, "Прогрев".encode("cp1251").decode("koi8-r"))
        long, piece = max((seconds(read, piece * (LONG // len(piece))), piece) for piece in PIECES)
        short = seconds(read, piece * (SHORT // len(piece)))
        print(f"{name}, at worst {piece!r} × {SHORT}: {short:.3f} s, × {LONG}: {long:.3f} s")


if __name__ == "__main__":
    main()
