"""Files that come with a form."""

from flask import request

from service.gamefiles.text import LARGEST_WORKBOOK


def upload(name: str) -> bytes:
    """Up to just past the largest file that any reader takes, so that the reader can name the limit."""
    if not (file := request.files.get(name)):
        return b""
    file.stream.seek(0)
    return file.stream.read(LARGEST_WORKBOOK + 1)
