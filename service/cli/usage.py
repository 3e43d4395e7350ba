"""Help pages and complaints about a command line. Typer's own are in English and show Python's types."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from service.texts.render import phrase

# Contexts and parameters are of classes that Typer does not export, hence `Any`.


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(ctx, formatter, [])

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _complaining(ctx, list(args)):
            return super().parse_args(ctx, args)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        _write_help(ctx, formatter, [(name, it.help or "") for name, it in commands.items() if it])

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args:
            typer.echo(ctx.get_help())
            raise typer.Exit(2)
        with _complaining(ctx, list(args)):
            return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in (known := self.list_commands(ctx)):
            _complain(ctx, _say("no_such_command", name=args[0], alike=get_close_matches(args[0], known)))
        return super().resolve_command(ctx, args)


def _say(code: str, /, **facts: Any) -> str:
    return phrase("cli/usage", code, **facts)


def _write_help(ctx: Any, formatter: Any, commands: list[tuple[str, str]]) -> None:
    arguments = [param for param in ctx.command.params if param.param_type_name == "argument"]
    options = [param for param in ctx.command.params if param not in arguments]
    words = [_name(param) if param.required else f"[{_name(param)}]" for param in arguments]
    formatter.write_text(_say("usage", path=ctx.command_path, options=options, words=words, group=commands))
    formatter.write_paragraph()
    formatter.write_text(ctx.command.help or "")
    sections = {
        "commands": commands,
        "arguments": [(_name(param), _about(param)) for param in arguments],
        "options": [*((_with_value(param), _about(param)) for param in options), ("--help", _say("help"))],
    }
    for title, rows in sections.items():
        if rows:
            with formatter.section(_say(title)):
                formatter.write_dl(rows)


def _name(param: Any) -> str:
    return _value(param) if param.param_type_name == "argument" else str(param.opts[0])


def _with_value(option: Any) -> str:
    return _name(option) if option.is_flag else f"{_name(option)} {_value(option)}"


def _value(param: Any) -> str:
    return _say("value", name=param.name)


def _about(param: Any) -> str:
    default = (
        str(param.default) if isinstance(param.default, Path) or type(param.default) in (str, int) else None
    )
    return _say("about", text=param.help, default=default, variable=param.envvar)


@contextmanager
def _complaining(ctx: Any, args: list[str]) -> Iterator[None]:
    try:
        yield
    except typer.BadParameter as error:
        limits = {"least": getattr(error.param, "min", None), "most": getattr(error.param, "max", None)}
        _complain(ctx, _say("bad_value" if error.message else "missing", name=_name(error.param), **limits))
    except typer.TyperException:
        _complain(ctx, _what_is_wrong(ctx, args))


def _what_is_wrong(ctx: Any, args: list[str]) -> str:
    options = {name: param for param in ctx.command.params for name in param.opts if name.startswith("-")}
    for word in args:
        name, equals, _ = word.partition("=")
        if name.startswith("-") and name not in ("-", "--", "--help", *options):
            return _say("no_such_option", name=name, alike=get_close_matches(name, options, n=1))
        if name in options and (equals if options[name].is_flag else word is args[-1] and not equals):
            return _say("bad_option", name=name)
    return _say("extra")


def _complain(ctx: Any, cause: str) -> NoReturn:
    typer.echo(_say("complaint", cause=cause, path=ctx.command_path), err=True)
    raise typer.Exit(2)
