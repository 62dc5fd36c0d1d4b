"""Quizzes: what is asked for (blueprints, rosters), and drawing the papers."""
