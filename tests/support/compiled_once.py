"""A service compiles each SQL statement, route and page template once in its life.

Each test has an engine and an application of its own, and would compile them all again. Here they share them.
"""

from flask import Flask
from flask.templating import Environment
from jinja2 import BytecodeCache
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from werkzeug.routing import Rule

_statements, _url_builders, _templates = {}, {}, {}


class SharingDialect(SQLiteDialect_pysqlite):
    """A cached statement is keyed by its engine's dialect, so all of these are equal."""

    supports_statement_cache = True

    def __eq__(self, other):
        return isinstance(other, SharingDialect)

    def __hash__(self):
        return hash(SharingDialect)

    @classmethod
    def engine_created(cls, engine):
        engine.update_execution_options(compiled_cache=_statements)


class SharingRule(Rule):
    """Werkzeug has no public way to do this. Should it rename the method, the tests only get slower."""

    def _compile_builder(self, append_unknown=True):
        key = (self.subdomain, self.rule, repr(self.defaults), append_unknown)
        if key not in _url_builders:
            _url_builders[key] = super()._compile_builder(append_unknown)
        return _url_builders[key]


class TemplatesInMemory(BytecodeCache):
    def load_bytecode(self, bucket):
        bucket.code = _templates.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        _templates[bucket.key, bucket.checksum] = bucket.code


class SharingEnvironment(Environment):
    def __init__(self, app, **options):
        super().__init__(app, bytecode_cache=TemplatesInMemory(), **options)


def share_what_is_compiled():
    registry.register("sqlite", __name__, SharingDialect.__name__)
    Flask.url_rule_class = SharingRule
    Flask.jinja_environment = SharingEnvironment
