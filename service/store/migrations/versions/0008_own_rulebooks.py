"""A master's own rulebooks."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "rulebooks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("master_id", sa.Integer(), nullable=False),
        sa.Column("written", sa.JSON(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["master_id"], ["masters.id"], name="fk_rulebooks_master_id"),
        sa.PrimaryKeyConstraint("id", name="pk_rulebooks"),
    )
    op.create_index("ix_rulebooks_master_id", "rulebooks", ["master_id"])
