"""A master's own rulebooks. A game keeps a copy of its rules, so these may change freely."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from service.store.models.base import Base


class OwnRulebook(Base):
    __tablename__ = "rulebooks"

    master_id: Mapped[int] = mapped_column(ForeignKey("masters.id"), index=True)
    written: Mapped[dict[str, Any]]  # Always free of faults.
    seats: Mapped[int]  # The size of table for which the editor shows the line-up.
    changed_at: Mapped[datetime]
