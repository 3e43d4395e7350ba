"""The address that goes into letters and posts."""

from urllib.parse import urlsplit

from sqlalchemy import select

from service.play.core.world import World
from service.store.models import Installation
from service.upkeep.storage_errors import UpkeepError


def set_public_url(world: World, written: str) -> None:
    """An empty one takes it back."""
    url = _origin(written) if written.strip() else None
    with world.db.write() as session:
        session.scalars(select(Installation)).one().public_url = url


def _origin(written: str) -> str:
    try:
        parts = urlsplit(written.strip())
        is_site = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        raise UpkeepError("bad_public_url", url=written) from None
    if (
        not is_site
        or parts.path.strip("/")
        or parts.query
        or parts.fragment
        or {" ", "@"} & set(parts.netloc)
    ):
        raise UpkeepError("bad_public_url", url=written)
    return f"{parts.scheme}://{parts.netloc.lower()}"
