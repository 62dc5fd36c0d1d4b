"""Alembic revisions of the store. They are installed as `quizgen.migrations`."""
