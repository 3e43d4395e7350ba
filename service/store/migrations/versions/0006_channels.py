"""Mailboxes become accounts, under the same ids, and seats' addresses become contacts."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

KEPT = (
    "id", "master_id", "address", "sealed_password", "daily_limit", "connected_at", "cursor",
    "poll_at", "read_through", "failing_since", "failures", "send_at", "send_failures",
)  # fmt: skip


def upgrade() -> None:
    _move_mailboxes(_create_accounts())
    _move_addresses()
    _move_letters()
    op.drop_table("mailboxes")
    op.alter_column("messages", "mail_id", new_column_name="external_id")


def _create_accounts() -> sa.Table:
    accounts = op.create_table(
        "accounts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("master_id", sa.Integer(), nullable=False),
        sa.Column("channel", sa.String(length=32), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("sealed_password", sa.Text(), nullable=True),
        sa.Column("sealed_api_key", sa.Text(), nullable=True),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("can_send", sa.Boolean(), nullable=False),
        sa.Column("daily_limit", sa.Integer(), nullable=True),
        sa.Column("connected_at", sa.DateTime(), nullable=False),
        sa.Column("withheld_at", sa.DateTime(), nullable=True),
        sa.Column("suspicions", sa.Integer(), nullable=False),
        sa.Column("cursor", sa.JSON(), nullable=False),
        sa.Column("poll_at", sa.DateTime(), nullable=False),
        sa.Column("read_through", sa.DateTime(), nullable=True),
        sa.Column("failing_since", sa.DateTime(), nullable=True),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("send_at", sa.DateTime(), nullable=True),
        sa.Column("send_failures", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["master_id"], ["masters.id"], name="fk_accounts_master_id"),
        sa.PrimaryKeyConstraint("id", name="pk_accounts"),
    )
    op.create_index("ix_accounts_master_id", "accounts", ["master_id"])
    op.create_index("ix_accounts_poll_at", "accounts", ["poll_at"])
    return accounts


def _move_mailboxes(accounts: sa.Table) -> None:
    connection = op.get_bind()
    mailboxes = sa.Table("mailboxes", sa.MetaData(), autoload_with=connection)
    for box in connection.execute(sa.select(mailboxes)).mappings().all():
        servers = {
            protocol: {part: box[f"{protocol}_{part}"] for part in ("host", "port", "security")}
            for protocol in ("imap", "smtp")
        }
        settings = {"login": box["login"], "ca_file": box["ca_file"], **servers}
        new = {"channel": "MAIL", "settings": settings, "active": True, "can_send": True, "suspicions": 0}
        connection.execute(accounts.insert().values({column: box[column] for column in KEPT} | new))
    if connection.dialect.name == "postgresql":
        following = "COALESCE(MAX(id), 0) + 1"
        op.execute(
            f"SELECT setval(pg_get_serial_sequence('accounts', 'id'), {following}, false) FROM accounts"
        )


def _move_addresses() -> None:
    op.create_table(
        "contacts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("seat_id", sa.Integer(), nullable=True),
        sa.Column("master_id", sa.Integer(), nullable=True),
        sa.Column("channel", sa.String(length=32), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("address", sa.Text(), nullable=True),
        sa.Column("invitation", sa.Text(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("preferred", sa.Boolean(), nullable=False),
        sa.Column("closed_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_contacts_account_id"),
        sa.ForeignKeyConstraint(["master_id"], ["masters.id"], name="fk_contacts_master_id"),
        sa.ForeignKeyConstraint(["seat_id"], ["seats.id"], name="fk_contacts_seat_id"),
        sa.PrimaryKeyConstraint("id", name="pk_contacts"),
        sa.UniqueConstraint("invitation", name="uq_contacts_invitation"),
    )
    for column in ("address", "master_id", "seat_id"):
        op.create_index(f"ix_contacts_{column}", "contacts", [column])
    op.execute(
        "INSERT INTO contacts (seat_id, channel, address, name, preferred) "
        "SELECT id, 'MAIL', email, '', false FROM seats WHERE email IS NOT NULL ORDER BY id"
    )
    op.drop_index("ix_seats_email", "seats")
    with op.batch_alter_table("seats") as seats:
        seats.drop_column("email")


def _move_letters() -> None:
    op.drop_index("ix_letters_mailbox_id_sent_at", "letters")
    op.drop_index("ix_letters_status_mailbox_id_priority_id", "letters")
    with op.batch_alter_table("letters") as letters:
        letters.drop_constraint("fk_letters_mailbox_id", type_="foreignkey")
        letters.alter_column("mailbox_id", new_column_name="account_id")
    with op.batch_alter_table("letters") as letters:
        letters.create_foreign_key("fk_letters_account_id", "accounts", ["account_id"], ["id"])
        letters.add_column(sa.Column("tried_at", sa.DateTime(), nullable=True))
        letters.add_column(sa.Column("sent_as", sa.JSON(), nullable=True))
        letters.add_column(sa.Column("refused_by", sa.JSON(), nullable=True))
    op.create_index("ix_letters_account_id_sent_at", "letters", ["account_id", "sent_at"])
    op.create_index(
        "ix_letters_status_account_id_priority_id", "letters", ["status", "account_id", "priority", "id"]
    )
