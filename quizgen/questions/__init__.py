"""The vocabulary of questions: content, parts, rounding, marking, templates and the catalogue."""
