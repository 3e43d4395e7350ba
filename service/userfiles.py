"""Reads the files that people write by hand, in whatever encoding and editor they have."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

from parsers import charsets
from service.texts.render import phrase

MOST_LEVELS = 60
MOST_ALIASED_VALUES = 1_000_000

_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_ODD_SPACES = {"\xa0": " ", "\u2007": " ", "\u202f": " ", "\u200b": "", "\ufeff": ""}
_CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
# No 007, 21:00 or 1.10: only what is written back the same way becomes a number.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.(0|[0-9]{0,8}[1-9]))?")
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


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
    text = _tidied(text)
    if text.lstrip()[:1] in ("[", "{"):
        try:
            return json.loads(text, object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError):
            pass  # It may be YAML in brackets; if it is not, YAML names the line.
    try:
        return _build(_untabbed(text))
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(text, error) from None
    except (yaml.YAMLError, UnicodeError):
        odd = re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text)
        raise FileError("control_character", text.count("\n", 0, odd.start()) + 1 if odd else None) from None


def line_of(text: str, path: Sequence[str | int]) -> int | None:
    """The line of the deepest part of `path` that exists, in a text that `load_yaml` has read."""
    try:
        node = yaml.compose(_untabbed(_tidied(text)), _LOADER)
    except (yaml.YAMLError, FileError):
        return None  # JSON allows a few things that YAML does not.
    place = node
    for step in path:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            place = node = node.value[step]
        elif isinstance(node, yaml.MappingNode):
            place, node = next((pair for pair in node.value if pair[0].value == step), (place, None))
        else:
            break
    return place.start_mark.line + 1 if place else None


def _tidied(text: str) -> str:
    """Without what copying from a web page or a chat brings along. Line numbers stay as they were."""
    for odd, plain in _ODD_SPACES.items():
        text = text.replace(odd, plain)
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^```\w* *$", "", text)
    if "//" in text and re.match(r"\s*([\[{]|//)", text):
        text = re.sub(r"(?m)^[ \t]*//.*", "", text)
    return text


def _untabbed(text: str) -> str:
    """Tabs alone can be read as levels. Among lines indented with spaces their width is anyone's guess."""
    text = re.sub(r"(?m)^[ \t]+(?=#|$)", "", text) if "\t" in text else text
    if re.search(r"(?m)^ ", text):
        return text
    return re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        raise ValueError("a repeated key")
    return entries


def _syntax_error(text: str, error: yaml.MarkedYAMLError) -> FileError:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    opened = error.context_mark.line + 1 if error.context_mark else line
    context, problem = error.context or "", error.problem or ""
    if re.match(r" *\t", "".join(text.split("\n")[line - 1 : line])) and "flow" not in context:
        return FileError("tabs_and_spaces", line)
    if "nesting" in problem:
        return FileError("too_deep", line)
    if "quoted scalar" in context:
        return FileError("open_quote", opened)
    if "flow" in context:
        return FileError("open_bracket", min(line, text.rstrip().count("\n") + 1), opened=opened)
    if "simple key" in context:
        return FileError("no_colon", opened)
    if "mapping values" in problem:
        return FileError("stray_colon", line)
    return FileError("indentation" if "while parsing a block" in context else "syntax", line)


@dataclass
class _Open:
    """A list or mapping whose end has not come yet."""

    value: Any
    anchor: str | None = None
    size: int = 1  # In values, with aliases written out.
    key: str | None = None  # Read, and waiting for its value.
    lines: dict[str, int] = field(default_factory=dict)

    @property
    def wants_key(self) -> bool:
        return isinstance(self.value, dict) and self.key is None

    def add(self, item: Any, line: int) -> None:
        if isinstance(self.value, list):
            self.value.append(item)
        elif self.key is None:
            if not isinstance(item, str):
                raise FileError("bad_key", line)
            if item in self.lines:
                raise FileError("repeated_key", line, key=item, first=self.lines[item])
            self.key, self.lines[item] = item, line
        elif self.key == "<<":
            for merged in item if isinstance(item, list) else [item]:
                if not isinstance(merged, dict):
                    raise FileError("syntax", line)
                self.value.update({key: value for key, value in merged.items() if key not in self.value})
            self.key = None
        else:
            self.value[self.key], self.key = item, None


def _build(text: str) -> Any:
    """Built from the parser's events, because its own loader knows no limits and keeps no lines."""
    documents = _Open([])
    stack, anchors, aliased = [documents], dict[str, _Open](), 0
    for event in yaml.parse(text, _LOADER):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > MOST_LEVELS:
                raise FileError("too_deep", line)
            stack.append(_Open({} if isinstance(event, yaml.MappingStartEvent) else [], event.anchor))
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            done = stack.pop()
        elif isinstance(event, yaml.ScalarEvent):
            as_written = stack[-1].wants_key or not event.implicit[0]
            done = _Open(event.value if as_written else _scalar(event.value), event.anchor)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise FileError("unknown_alias", line, name=event.anchor)
            done = anchors[event.anchor]
            aliased += done.size
            if aliased > MOST_ALIASED_VALUES:
                raise FileError("too_many_aliases", line)
        else:
            continue
        if done.anchor:
            anchors[done.anchor] = done
        if stack[-1] is documents and done.value is None:
            continue
        if stack[-1] is documents and documents.value:
            raise FileError("several_documents")
        stack[-1].size += done.size
        stack[-1].add(done.value, line)
    return documents.value[0] if documents.value else None


def _scalar(written: str) -> Any:
    if written.lower() in _CONSTANTS:
        return _CONSTANTS[written.lower()]
    if _NUMBER.fullmatch(written):
        return float(written) if "." in written else int(written)
    return written
