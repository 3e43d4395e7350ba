"""Cuts a long text into messages that Telegram will take."""

LONGEST_MESSAGE = 4096  # In UTF-16 units.


def length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def split_text(text: str) -> list[str]:
    """At the end of a paragraph, a line or a word, if one is near."""
    parts, start = [], 0
    while start < len(text):
        window = text[start : start + LONGEST_MESSAGE].encode("utf-16-le", "replace")[: 2 * LONGEST_MESSAGE]
        part = window.decode("utf-16-le", "ignore")
        if start + len(part) < len(text):
            ends = (part.rfind(gap, len(part) // 2) for gap in ("\n\n", "\n", " "))
            part = part[: next((end for end in ends if end > 0), len(part))]
        parts.append(part.strip())
        start += len(part)
    return [part for part in parts if part]
