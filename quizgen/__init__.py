"""Quizzes and exams for machine-learning and computer-vision courses. See docs/python.md.

Each name is imported when it is first used, so that `quizgen --help` does not wait for WeasyPrint or SQLAlchemy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quizgen.export.printer import Printer as Printer
    from quizgen.jobs.amending import add as add
    from quizgen.jobs.amending import redraw as redraw
    from quizgen.jobs.answering import mark_answer as mark_answer
    from quizgen.jobs.answering import mark_question as mark_question
    from quizgen.jobs.banks import add_variants as add_variants
    from quizgen.jobs.banks import bank as bank
    from quizgen.jobs.browsing import catalogue as catalogue
    from quizgen.jobs.browsing import preview as preview
    from quizgen.jobs.browsing import solve as solve
    from quizgen.jobs.browsing import topics as topics
    from quizgen.jobs.checking import check as check
    from quizgen.jobs.correcting import correct as correct
    from quizgen.jobs.correcting import corrections as corrections
    from quizgen.jobs.deleting import delete as delete
    from quizgen.jobs.exporting import Made as Made
    from quizgen.jobs.making import make as make
    from quizgen.jobs.marking import mark as mark
    from quizgen.jobs.marking import marks as marks
    from quizgen.jobs.marking import record_responses as record_responses
    from quizgen.jobs.records import list_quizzes as list_quizzes
    from quizgen.jobs.records import load as load
    from quizgen.jobs.reprinting import export_quiz as export_quiz
    from quizgen.jobs.results import feedback as feedback
    from quizgen.jobs.results import gradebook as gradebook
    from quizgen.jobs.results import report as report
    from quizgen.jobs.results import responses as responses
    from quizgen.jobs.results import statistics as statistics
    from quizgen.jobs.starting import new as new
    from quizgen.questions.errors import QuizgenError as QuizgenError
    from quizgen.quizzes.quiz import Student as Student

_NAMES = {
    "export.printer": ["Printer"],
    "jobs.amending": ["add", "redraw"],
    "jobs.answering": ["mark_answer", "mark_question"],
    "jobs.banks": ["add_variants", "bank"],
    "jobs.browsing": ["catalogue", "preview", "solve", "topics"],
    "jobs.checking": ["check"],
    "jobs.correcting": ["correct", "corrections"],
    "jobs.deleting": ["delete"],
    "jobs.exporting": ["Made"],
    "jobs.making": ["make"],
    "jobs.marking": ["mark", "marks", "record_responses"],
    "jobs.records": ["list_quizzes", "load"],
    "jobs.reprinting": ["export_quiz"],
    "jobs.results": ["feedback", "gradebook", "report", "responses", "statistics"],
    "jobs.starting": ["new"],
    "questions.errors": ["QuizgenError"],
    "quizzes.quiz": ["Student"],
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'quizgen' has no attribute '{name}'")
        return getattr(import_module(f"quizgen.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
