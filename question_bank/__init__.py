"""The built-in topics. Each folder holds its templates (Python) and its concept questions (TOML)."""
