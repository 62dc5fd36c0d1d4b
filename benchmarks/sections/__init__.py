"""The features, each declared once. A module here is a section of the table."""
