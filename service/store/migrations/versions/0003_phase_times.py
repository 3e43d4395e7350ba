"""A phase keeps its own time for review, and what is known of how it closes."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("installation", sa.Column("pages_through", sa.DateTime(), nullable=True))
    for column in (
        sa.Column("review_seconds", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("planned_deadline", sa.DateTime(), nullable=True),
        sa.Column("spare_silent", sa.Boolean(), nullable=True),
        sa.Column("closes_itself", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("closing_notices", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("own_post", sa.Text(), nullable=True),
        sa.Column("own_post_basis", sa.Text(), nullable=True),
    ):
        op.add_column("phases", column)

    games = sa.table("games", sa.column("id"), sa.column("calendar", sa.JSON))
    phases = sa.table("phases", sa.column("game_id"), sa.column("review_seconds"))
    for game_id, calendar in op.get_bind().execute(sa.select(games)).all():
        seconds = int(calendar["review"].removesuffix("s"))
        op.execute(phases.update().where(phases.c.game_id == game_id).values(review_seconds=seconds))
