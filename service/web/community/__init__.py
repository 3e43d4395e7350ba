"""Pages that need no password and lie around the games: signing up, rules, series and invitations."""

from flask import Blueprint

from service.web.community import invitation, join, rules, series

blueprint = Blueprint("community", __name__)
for module in (invitation, join, rules, series):
    blueprint.register_blueprint(module.pages)
