"""Alembic's entry point. The store hands over a connection whose transaction has already begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
