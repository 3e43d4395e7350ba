"""Answers point at their questions, letters keep their buttons, and a restored game knows what it lost."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("replied_id", "question_id", "lost_phase"):
        op.add_column("messages", sa.Column(name, sa.Integer(), nullable=True))
    op.create_index("ix_messages_question_id", "messages", ["question_id"])
    op.add_column("letters", sa.Column("stands", sa.Text(), nullable=False, server_default=""))
    op.add_column("letters", sa.Column("buttons", sa.JSON(), nullable=True))
    op.add_column("games", sa.Column("restored", sa.JSON(none_as_null=True), nullable=True))
