"""Errors that a service must tell apart. Their words are fit for students, which no other error's are."""

from quizgen.questions.errors import QuizgenError


class Refusal(QuizgenError):
    """It holds no key, seed or path."""


class NotFound(Refusal):
    pass


class NotNow(Refusal):
    """The request is sound, but the quiz is not in a state to take it."""
