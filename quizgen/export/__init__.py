"""From a stored quiz to files. Nothing here knows a template or the store."""
