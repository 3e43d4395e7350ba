"""Reads the data files in `words/`."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

WORDS = Path(__file__).parent / "words"


@cache
def load(path: Path) -> Any:
    # The base loader keeps every scalar a string, so «no» and «5» stay words.
    return yaml.load(path.read_text(encoding="utf-8"), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def entries(listed: str) -> list[str]:
    """The items of a comma-separated list."""
    return [entry.strip() for entry in listed.split(",") if entry.strip()]


ENDINGS = load(WORDS / "endings.yaml")
