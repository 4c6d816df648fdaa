"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "api_key",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=True),
        sa.Column("calibrations", sa.Text(), nullable=True),
        sa.Column("generated", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("revoked_at", sa.Double(), nullable=True),
        sa.CheckConstraint("role IN ('admin', 'delivery')", name="api_key_role"),
        sa.PrimaryKeyConstraint("id", name=op.f("api_key_pk")),
        sa.UniqueConstraint("digest", name=op.f("api_key_digest_uq")),
    )
    op.create_table(
        "audit",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("key_id", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("calibration", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("audit_pk")),
    )
    op.create_index("audit_by_calibration", "audit", ["calibration", "number"])
    op.create_table(
        "calibration",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("request_digest", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("epoch", sa.Integer(), nullable=False),
        sa.Column("open_since", sa.BigInteger(), nullable=False),
        sa.Column("tally", sa.Text(), nullable=False),
        sa.Column("statuses", sa.Text(), nullable=False),
        sa.Column("phase", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("calibration_pk")),
        sa.UniqueConstraint("id", name=op.f("calibration_id_uq")),
    )
    op.create_table(
        "estimate",
        sa.Column("calibration", sa.Integer(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("responses", sa.Integer(), nullable=False),
        sa.Column("a", sa.Double(), nullable=False),
        sa.Column("b", sa.Double(), nullable=False),
        sa.Column("c", sa.Double(), nullable=False),
        sa.Column("se_a", sa.Double(), nullable=True),
        sa.Column("se_b", sa.Double(), nullable=False),
        sa.Column("se_c", sa.Double(), nullable=True),
        sa.Column("r_ab", sa.Double(), nullable=False),
        sa.Column("r_ac", sa.Double(), nullable=False),
        sa.Column("r_bc", sa.Double(), nullable=False),
        sa.Column("at_bound", sa.Boolean(), nullable=False),
        sa.Column("doubt", sa.Double(), nullable=True),
        sa.CheckConstraint("responses > 0 AND se_b >= 0", name="estimate_sound"),
        sa.PrimaryKeyConstraint("item", "calibration", "seq", name=op.f("estimate_pk")),
    )
    op.create_index(
        "estimate_by_seq",
        "estimate",
        ["calibration", "seq"],
        sqlite_where=sa.text("seq > 0"),
        postgresql_where=sa.text("seq > 0"),
    )
    op.create_table(
        "examinee",
        sa.Column("calibration", sa.Integer(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=True),
        sa.Column("bank_version", sa.Integer(), nullable=False),
        sa.Column("evidence", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", "calibration", name=op.f("examinee_pk")),
        sa.UniqueConstraint("id", "calibration", name=op.f("examinee_id_calibration_uq")),
    )
    op.create_index(
        "examinee_by_person",
        "examinee",
        ["person_id", "calibration"],
        sqlite_where=sa.text("person_id IS NOT NULL"),
        postgresql_where=sa.text("person_id IS NOT NULL"),
    )
    op.create_index(
        "examinee_by_seq",
        "examinee",
        ["calibration", "seq"],
        sqlite_where=sa.text("seq > 0"),
        postgresql_where=sa.text("seq > 0"),
    )
    op.create_table(
        "assignment",
        sa.Column("calibration", sa.Integer(), nullable=False),
        sa.Column("examinee", sa.BigInteger(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["examinee", "calibration"],
            ["examinee.number", "examinee.calibration"],
            name=op.f("assignment_examinee_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("examinee", "calibration", "item", name=op.f("assignment_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("assignment_by_item", "assignment", ["item", "calibration", "examinee"])
    op.create_index(
        "assignment_by_seq",
        "assignment",
        ["calibration", "seq"],
        sqlite_where=sa.text("seq > 0"),
        postgresql_where=sa.text("seq > 0"),
    )
    op.create_table(
        "checkpoint",
        sa.Column("calibration", sa.Integer(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("fact", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["calibration"], ["calibration.number"], name=op.f("checkpoint_calibration_fk")
        ),
        sa.PrimaryKeyConstraint("calibration", name=op.f("checkpoint_pk")),
    )
    op.create_table(
        "event",
        sa.Column("calibration", sa.Integer(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("examinee", sa.BigInteger(), nullable=True),
        sa.Column("fact", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["calibration"], ["calibration.number"], name=op.f("event_calibration_fk")
        ),
        sa.PrimaryKeyConstraint("seq", "calibration", name=op.f("event_pk")),
    )
    op.create_index("event_by_examinee", "event", ["examinee", "calibration"])
    op.create_index(
        "event_by_seq",
        "event",
        ["calibration", "seq"],
        sqlite_where=sa.text("seq > 0"),
        postgresql_where=sa.text("seq > 0"),
    )
    op.create_table(
        "item",
        sa.Column("calibration", sa.Integer(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("fact", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["calibration"], ["calibration.number"], name=op.f("item_calibration_fk")
        ),
        sa.PrimaryKeyConstraint("id", "calibration", name=op.f("item_pk")),
    )
    op.create_index(
        "item_by_seq",
        "item",
        ["calibration", "seq"],
        sqlite_where=sa.text("seq > 0"),
        postgresql_where=sa.text("seq > 0"),
    )
    op.create_table(
        "response",
        sa.Column("calibration", sa.Integer(), nullable=False),
        sa.Column("examinee", sa.BigInteger(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=True),
        sa.Column("seconds", sa.Double(), nullable=True),
        sa.Column("counted_score", sa.Integer(), nullable=True),
        sa.CheckConstraint("counted_score IN (0, 1)", name="response_counted_score"),
        sa.CheckConstraint("score IN (0, 1)", name="response_score"),
        sa.ForeignKeyConstraint(
            ["examinee", "calibration", "item"],
            ["assignment.examinee", "assignment.calibration", "assignment.item"],
            name=op.f("response_assignment_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("examinee", "calibration", "item", name=op.f("response_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("response_by_item", "response", ["item", "calibration", "examinee"])
    op.create_index(
        "response_by_seq",
        "response",
        ["calibration", "seq"],
        sqlite_where=sa.text("seq > 0"),
        postgresql_where=sa.text("seq > 0"),
    )
