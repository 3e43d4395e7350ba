"""The one Jinja environment for letters, posts and single sentences."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, select_autoescape

import templates
from service.texts import grammar
from service.texts.cleaning import one_line

TEMPLATES = Path(templates.__file__).parent
_FILTERS = (
    one_line,
    grammar.agreement,
    grammar.capital,
    grammar.genitive,
    grammar.listed,
    grammar.map_with,
    grammar.one_of_them,
    grammar.plural,
    grammar.quoted,
    grammar.sentence,
)


@cache
def environment() -> Environment:
    """Files named *.html are escaped; *.j2 are plain text."""
    env = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.filters.update({function.__name__: function for function in _FILTERS})
    env.globals.update(phrase=phrase, zip=zip)
    return env


def render(template: str, /, **facts: Any) -> str:
    return environment().get_template(template).render(facts).strip()


@cache
def entries(catalogue: str) -> dict[str, Template]:
    """The template that holds each code: templates/<catalogue>.j2, or any file in templates/<catalogue>/."""
    env = environment()
    found: dict[str, Template] = {}
    for name in env.list_templates(extensions=["j2"]):
        if catalogue in (name.removesuffix(".j2"), name.rpartition("/")[0]):
            template = env.get_template(name)
            if twice := found.keys() & template.blocks.keys():
                raise ValueError(f"{name} defines {sorted(twice)} again")
            found |= dict.fromkeys(template.blocks, template)
    return found


def phrase(catalogue: str, code: str, /, **facts: Any) -> str:
    """One entry of a catalogue: its block named `code`."""
    template = entries(catalogue)[code]
    return "".join(template.blocks[code](template.new_context(facts))).strip()
