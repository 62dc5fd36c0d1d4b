"""The web app and the HTTP API. See docs/serving.md."""
