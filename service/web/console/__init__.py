"""The master's console for a running game. Each module adds its routes to the one blueprint."""

from service.web.console import activity, control, history, home, now, players, preview, review
from service.web.console.routing import blueprint

__all__ = ["activity", "blueprint", "control", "history", "home", "now", "players", "preview", "review"]
