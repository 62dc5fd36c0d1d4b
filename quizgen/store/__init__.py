"""The SQLite store: its tables, opening and upgrading it, and its queries. No other package speaks SQL."""
