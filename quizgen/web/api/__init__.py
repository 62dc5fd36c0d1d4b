"""JSON under /api/v1. See docs/api.md."""
