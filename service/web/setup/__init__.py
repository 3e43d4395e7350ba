"""The console's pages for setting up: the account, the mailbox, a new game, its deal and its forum."""

from flask import Blueprint

from service.web.context import masters_only
from service.web.setup import (
    account,
    deal,
    forum,
    forum_messages,
    game_file,
    mailbox,
    new_game,
    rules_text,
    series,
    settings,
    signup,
    telegram,
)

blueprint = masters_only(Blueprint("setup", __name__))
for module in (
    account,
    mailbox,
    telegram,
    new_game,
    game_file,
    signup,
    deal,
    settings,
    rules_text,
    forum,
    forum_messages,
    series,
):
    blueprint.register_blueprint(module.pages)
