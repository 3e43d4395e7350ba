"""The pages for players and spectators: all that is seen without the master's password."""

from flask import Blueprint

from service.web.players import personal_links, private, public

blueprint = Blueprint("players", __name__)
for part in (personal_links, public, private):
    blueprint.register_blueprint(part.blueprint)
