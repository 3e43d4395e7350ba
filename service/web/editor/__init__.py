"""The console's pages for a master's own rulebooks."""

from flask import Blueprint

from service.web.context import masters_only
from service.web.editor import check, entries, library, line_up, own_list, parts, role_card, what_if

blueprint = masters_only(Blueprint("editor", __name__, url_prefix="/rulebooks"))
for module in (own_list, line_up, entries, parts, library, role_card, what_if, check):
    blueprint.register_blueprint(module.pages)
