"""Scores, boundaries and the hinge loss of a linear classifier."""
