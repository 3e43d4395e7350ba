from typing import Any

from service.texts.render import phrase


class PlayError(Exception):
    """A request that cannot be met. Its text tells the user why, in Russian."""

    def __init__(self, code: str, **facts: Any) -> None:
        super().__init__(phrase("errors", code, **facts))
        self.code = code
