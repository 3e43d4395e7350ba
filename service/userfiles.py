"""Reads the files that people write by hand, and writes files for them to edit."""

import io
import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.representer import SafeRepresenter

from parsers.markup import charsets
from service.texts.render import phrase

MOST_LEVELS = 60
MOST_ALIASED_VALUES = 100_000

_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
# They come with text that was copied from a web page or a chat.
_ODD_SPACES = {"\xa0": " ", "\u2007": " ", "\u202f": " ", "\u200b": "", "\ufeff": ""}
_CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
# No 007, 21:00 or 1.10: only what is written back the same way becomes a number.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.(0|[0-9]{0,8}[1-9]))?")

KeyPath = tuple[str | int, ...]


class FileError(Exception):
    """Its text is a message for the file's author."""

    def __init__(self, code: str, line: int | None = None, **facts: Any) -> None:
        self.code = code
        self.line = line
        cause = phrase("rules/files", code, line=line, **facts)
        super().__init__(phrase("rules/files", "message", line=line, cause=cause))


def decode(data: bytes) -> str:
    """The text, with Unix line ends and composed letters. Raises FileError."""
    if data.startswith(_OFFICE_FILES):
        raise FileError("not_text")
    text, _, garbled = charsets.decode(data.rstrip(b"\x1a") if b"\0" not in data else data, file=True)
    if "\0" in text:
        raise FileError("not_text")
    if garbled or "\ufffd" in text or charsets.is_damaged(text):
        raise FileError("broken_encoding")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def load_yaml(text: str) -> Any:
    """YAML or JSON as plain data, or None for an empty file. Raises FileError.

    Keys are always text. A value is a switch only if it is `true` or `false`, so No and 21:00 stay words.
    """
    if text.lstrip()[:1] in ("[", "{"):
        try:
            return json.loads(_with_plain_spaces(text), object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError):
            pass  # It may be YAML in brackets; if it is not, YAML names the line.
    return _YamlFile(text).data


def dump_yaml(data: Any) -> str:
    """Plain data as YAML that `load_yaml` reads back the same."""
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.Representer, yaml.width = _Representer, 110
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(data, text)
    return text.getvalue()


def line_of(text: str, path: Sequence[str | int]) -> int | None:
    """The line of the deepest part of `path` that exists, in a text that `load_yaml` has read."""
    lines = _lines(text)
    starts = (tuple(path[:length]) for length in range(len(path), -1, -1))
    return next((lines[start] for start in starts if start in lines), None)


@lru_cache(maxsize=1)
def _lines(text: str) -> dict[KeyPath, int]:
    try:
        return _YamlFile(text).lines
    except FileError:
        return {}  # JSON allows a few things that YAML does not.


class _Representer(SafeRepresenter):
    def represent_str(self, data: str) -> Any:
        style = "|" if "\n" in data else None if _scalar(data) == data else "'"
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Representer.add_representer(str, _Representer.represent_str)


class _YamlFile:
    """The library's nodes as plain data, with the line of every key and item."""

    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._values_left = len(text) + MOST_ALIASED_VALUES
        documents = [node for node in _composed(_with_plain_spaces(text)) if node.value != ""]
        if len(documents) > 1:
            raise FileError("several_documents")
        self.data = self._value(documents[0], (), _line(documents[0])) if documents else None

    def _value(self, node: Node, path: KeyPath, line: int) -> Any:
        self.lines.setdefault(path, line)
        self._values_left -= 1
        if self._values_left < 0 or len(path) > MOST_LEVELS:
            raise FileError("too_many_aliases", line)
        if isinstance(node, ScalarNode):
            return node.value if node.style else _scalar(node.value)
        if isinstance(node, SequenceNode):
            return [self._value(item, (*path, index), _line(item)) for index, item in enumerate(node.value)]
        entries: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                raise FileError("bad_key", _line(key))
            if key.value in entries:
                raise FileError("repeated_key", _line(key), key=key.value, first=self.lines[*path, key.value])
            entries[key.value] = self._value(value, (*path, key.value), _line(key))
        merged = entries.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise FileError("syntax", self.lines[*path, "<<"])
            entries = defaults | entries
        return entries


def _composed(text: str) -> list[Node]:
    # The C parser, if somebody installs it, has no limit of depth and refuses «{deadline: 21:00}».
    yaml = YAML(typ="base", pure=True)
    yaml.max_depth = MOST_LEVELS
    yaml.composer.warn_double_anchors = False
    try:
        return list(yaml.compose_all(text))
    except MarkedYAMLError as error:
        raise _syntax_error(text, error) from None
    except ReaderError as error:
        raise FileError("control_character", text.count("\n", 0, error.position) + 1) from None
    except (
        AssertionError,
        ValueError,
        OverflowError,
    ):  # An unknown %YAML version, or an impossible \U escape.
        raise FileError("syntax") from None


def _syntax_error(text: str, error: MarkedYAMLError) -> FileError:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    opened = error.context_mark.line + 1 if error.context_mark else line
    context, problem = error.context or "", error.problem or ""
    if isinstance(error, MaxDepthExceededError):
        return FileError("too_deep", line)
    if "'\\t'" in problem:
        return FileError("tab", line)
    if "undefined alias" in problem:
        return FileError("unknown_alias", line)
    if "quoted scalar" in context:
        return FileError("open_quote", opened)
    if "flow" in context:
        return FileError("open_bracket", min(line, text.rstrip().count("\n") + 1), opened=opened)
    if "simple key" in context:
        return FileError("no_colon", opened)
    if "mapping values" in problem:
        return FileError("stray_colon", line)
    return FileError("indentation" if "while parsing a block" in context else "syntax", line)


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1


def _with_plain_spaces(text: str) -> str:
    for odd, plain in _ODD_SPACES.items():
        text = text.replace(odd, plain)
    return text


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        raise ValueError("a repeated key")
    return entries


def _scalar(written: str) -> Any:
    if written.lower() in _CONSTANTS:
        return _CONSTANTS[written.lower()]
    if _NUMBER.fullmatch(written):
        return float(written) if "." in written else int(written)
    return written
