"""Alembic revisions. They import no application code, so that they never change with it."""
