"""A substitute does not inherit his predecessor's correspondence."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for name in ("inherited_messages", "inherited_letters"):
        op.add_column("seats", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
