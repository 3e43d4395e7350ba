"""Draws a form from the format's declarations. answers.py reads it back."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from engine.rulebook.effect import Effect
from engine.rulebook.effects import EFFECTS
from engine.rulebook.format import Rulebook
from engine.rulebook.keys import (
    REST,
    AnswersValue,
    ChoiceValue,
    CountValue,
    EffectValue,
    GroupValue,
    Key,
    ListValue,
    ReferenceValue,
    TextValue,
    keys_of,
)
from service.texts.key_labels import KeyLabel, effect_label, key_label
from service.web.editor.words import say

NUMBER, BY_SIZE = "number", "by_size"  # The choices that open a field of their own.
LONGEST_IN_A_SELECT = 34  # A phone cuts a longer option short.
# They lead the list of effects, since nearly every game has them.
_COMMONEST_EFFECTS = ("learn", "protect", "kill", "block")


@dataclass(frozen=True)
class FormQuestion:
    control: Literal["line", "text", "number", "select", "radios", "ticks", "group", "note"]
    name: str
    ask: str
    hint: str = ""
    value: Any = ""
    options: Sequence[tuple[str, str]] = ()
    parts: Sequence["FormQuestion"] = ()
    folded: bool = False
    is_set: bool = False  # A group that has something in it starts open.
    longest: int | None = None
    # It is shown only while the control of this name has one of these values.
    shown_if: tuple[str, tuple[str, ...]] | None = None


@dataclass(frozen=True)
class Questionnaire:
    book: Rulebook
    hidden_choices: Collection[str] = field(default=())  # Entries that no list offers.

    def of_group(
        self, of: type, written: Mapping[str, Any], prefix: str, names: Collection[str]
    ) -> list[FormQuestion]:
        """For the keys in `names`. A rare key is folded away unless it has been set."""
        questions: list[FormQuestion] = []
        for key in keys_of(of):
            if key.name not in names:
                continue
            if isinstance(key.value, EffectValue):
                questions += self._effect(written, prefix, key_label(of, key.name), optional=False)
                continue
            shown_if = (prefix + key.shown_if[0], key.shown_if[1:]) if key.shown_if else None
            folded = key.rare and key.name not in written
            for question in self._of_key(
                key, key_label(of, key.name), written.get(key.name), prefix + key.name
            ):
                questions.append(replace(question, folded=folded, shown_if=question.shown_if or shown_if))
        return questions

    def _of_key(self, key: Key, label: KeyLabel, written: Any, name: str) -> Iterator[FormQuestion]:
        given = key.default if written is None else written
        asked = FormQuestion(
            "line", name, label.ask, label.hint, "" if given is None else given, is_set=bool(written)
        )
        match value := key.value:
            case TextValue():
                yield replace(asked, control="text" if value.lines else "line", longest=value.longest)
            case ChoiceValue() if not value.choices:
                yield replace(asked, control="number")
            case ChoiceValue() | ReferenceValue():
                yield from self._one_of(key, value, label, asked)
            case CountValue():
                yield from _count(key, label, asked)
            case ListValue(item=TextValue()):
                yield replace(asked, value=", ".join(given or ()))
            case ListValue(item=ChoiceValue() | ReferenceValue() as item):
                if options := self._options(item, label):
                    yield replace(asked, control="ticks", value=list(given or ()), options=options)
            case ListValue():
                rows: list[Any] = [*(written or ()), {}][: value.most]
                parts = [self._row(value, row, f"{name}.{index}.") for index, row in enumerate(rows)]
                yield replace(asked, control="group", parts=parts)
            case GroupValue():
                yield replace(asked, control="group", parts=self._whole(value.of, written or {}, f"{name}."))
            case AnswersValue():
                yield replace(asked, control="group", parts=self._answers(label, written or {}, name))

    def _whole(self, of: type, written: Mapping[str, Any], prefix: str) -> list[FormQuestion]:
        return self.of_group(of, written, prefix, [key.name for key in keys_of(of)])

    def _row(self, value: ListValue, written: Mapping[str, Any], prefix: str) -> FormQuestion:
        if isinstance(value.item, GroupValue):
            parts = self._whole(value.item.of, written, prefix)
            return FormQuestion(
                "group",
                prefix,
                say("row" if written else "new_row"),
                say("row_hint"),
                parts=parts,
                is_set=bool(written) or prefix.endswith(".0."),
            )
        label = KeyLabel(say("effect" if written else "new_effect"))
        return FormQuestion(
            "group", prefix, "", parts=list(self._effect(written, prefix, label, optional=True))
        )

    def _effect(
        self, written: Mapping[str, Any], prefix: str, label: KeyLabel, optional: bool
    ) -> Iterator[FormQuestion]:
        chosen, name = written.get("do", ""), f"{prefix}do"
        keys = dict.fromkeys((*_COMMONEST_EFFECTS, *EFFECTS))
        options = [("", say("nothing" if optional else "choose"))] * (optional or not chosen)
        yield FormQuestion(
            "select",
            name,
            label.ask,
            value=chosen,
            options=[*options, *((k, effect_label(k).ask) for k in keys)],
        )
        common = [key.name for key in keys_of(Effect)]
        for key in keys:
            effect: type = EFFECTS[key]
            own = [it.name for it in keys_of(effect) if it.name not in common]
            parts = self.of_group(effect, written if key == chosen else {}, f"{prefix}{key}.", own)
            note = [FormQuestion("note", "", hint)] if (hint := effect_label(key).hint) else []
            for folded in (False, True):
                if shown := [replace(it, folded=False) for it in (*note, *parts) if it.folded == folded]:
                    yield FormQuestion("group", "", "", parts=shown, folded=folded, shown_if=(name, (key,)))
        for question in self.of_group(Effect, written, prefix, common):
            yield replace(question, shown_if=(name, tuple(keys)))

    def _one_of(
        self, key: Key, value: ChoiceValue | ReferenceValue, label: KeyLabel, asked: FormQuestion
    ) -> Iterator[FormQuestion]:
        options, chosen = self._options(value, label), _as_option(asked.value)
        if key.default is None:
            options.insert(0, ("", say("choose" if key.required else "unset")))
        if isinstance(value, ReferenceValue):
            yield replace(asked, control="select", options=options)
        elif value.least is None:
            long = max(len(text) for _, text in options) > LONGEST_IN_A_SELECT
            yield replace(asked, control="radios" if long else "select", value=chosen, options=options)
        else:
            own = chosen not in dict(options)
            options.append((NUMBER, label.choice(NUMBER)))
            yield replace(asked, control="select", value=NUMBER if own else chosen, options=options)
            yield _opened_by(asked, NUMBER, "number", chosen if own else max(value.least, 1))

    def _options(self, value: ChoiceValue | ReferenceValue, label: KeyLabel) -> list[tuple[str, str]]:
        if isinstance(value, ChoiceValue):
            return [(_as_option(choice), label.choice(choice)) for choice in value.choices]
        entries = getattr(self.book, value.section)
        hidden = self.hidden_choices if value.section == "abilities" else ()
        named = [(key, entry.name) for key, entry in entries.items() if key not in hidden]
        return [*((word, label.choice(word)) for word in value.words), *named]

    def _answers(self, label: KeyLabel, written: Mapping[str, str], name: str) -> list[FormQuestion]:
        usual = {word: label.choice(word) for word in ("yes", "no")}
        usual |= {key: side.name for key, side in self.book.sides.items()}
        roles = {key: role.name for key, role in self.book.roles.items() if key not in usual}
        return [
            FormQuestion(
                "line",
                f"{name}.{key}",
                say("instead_of", word=word),
                value=written.get(key, ""),
                folded=key in roles and key not in written,
            )
            for key, word in (usual | roles).items()
        ]


def _count(key: Key, label: KeyLabel, asked: FormQuestion) -> Iterator[FormQuestion]:
    given = asked.value
    chosen = BY_SIZE if isinstance(given, Mapping) else NUMBER if isinstance(given, int) else given
    options = [(NUMBER, label.choice(NUMBER)), (REST, label.choice(REST)), (BY_SIZE, say("by_size"))]
    yield replace(
        asked, control="select", value=chosen, options=[("", say("unset"))] * (key.default is None) + options
    )
    yield _opened_by(asked, NUMBER, "number", given if chosen == NUMBER else 1)
    sizes = ", ".join(f"{size}: {many}" for size, many in given.items()) if chosen == BY_SIZE else ""
    yield replace(_opened_by(asked, BY_SIZE, "line", sizes), hint=say("by_size_hint"))


def _opened_by(
    asked: FormQuestion, choice: str, control: Literal["line", "number"], value: Any
) -> FormQuestion:
    return FormQuestion(
        control, f"{asked.name}.{choice}", say(f"ask_{choice}"), value=value, shown_if=(asked.name, (choice,))
    )


def _as_option(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
