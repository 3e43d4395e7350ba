"""Tidies what people type into a field."""

import unicodedata


def one_line(text: str) -> str:
    """Without line breaks, or the invisible characters that come with pasted text."""
    visible = (char for char in unicodedata.normalize("NFC", text) if unicodedata.category(char) != "Cf")
    return " ".join("".join(char if char.isprintable() else " " for char in visible).split())
