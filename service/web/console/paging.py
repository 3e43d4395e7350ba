"""Long lists, newest first. A page is found by id through an index, so a long list costs no more."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import request
from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from service.store.models import Base
from service.web.console.fields import row_id

PAGE = 30

Row = TypeVar("Row", bound=Base)


@dataclass(frozen=True)
class ListPage(Generic[Row]):
    rows: list[Row]
    older: int | None  # The next page's `before`.


def newest(session: Session, model: type[Row], *ranges: ColumnElement[bool]) -> ListPage[Row]:
    """Each of `ranges` should be one range of an index. Joined by OR, they would all be read and sorted."""
    query = select(model.id).order_by(model.id.desc()).limit(PAGE + 1)
    if before := request.args.get("before"):
        query = query.where(model.id < row_id(before))
    ids = sorted((found for one in ranges for found in session.scalars(query.where(one))), reverse=True)
    rows = session.scalars(select(model).where(model.id.in_(ids[:PAGE])).order_by(model.id.desc()))
    return ListPage(list(rows), ids[PAGE - 1] if len(ids) > PAGE else None)
