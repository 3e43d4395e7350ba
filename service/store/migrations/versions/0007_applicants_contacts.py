"""An applicant may join the master's bot before he has a seat."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    with op.batch_alter_table("applicants") as applicants:
        applicants.add_column(sa.Column("contact_id", sa.Integer(), nullable=True))
        applicants.create_foreign_key("fk_applicants_contact_id", "contacts", ["contact_id"], ["id"])
