"""Quizzes and exams for machine-learning and computer-vision courses. See docs/python.md.

Each name is imported when it is first used, so that `quizgen --help` does not wait for WeasyPrint or SQLAlchemy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quizgen.export.printer import Printer as Printer
    from quizgen.jobs.amending import add as add
    from quizgen.jobs.amending import redraw as redraw
    from quizgen.jobs.banks import add_variants as add_variants
    from quizgen.jobs.banks import bank as bank
    from quizgen.jobs.browsing import catalogue as catalogue
    from quizgen.jobs.browsing import preview as preview
    from quizgen.jobs.browsing import solve as solve
    from quizgen.jobs.browsing import topics as topics
    from quizgen.jobs.checking import check as check
    from quizgen.jobs.exporting import Made as Made
    from quizgen.jobs.exporting import export_quiz as export_quiz
    from quizgen.jobs.making import make as make
    from quizgen.jobs.records import list_quizzes as list_quizzes
    from quizgen.jobs.records import load as load
    from quizgen.jobs.starting import new as new
    from quizgen.questions.errors import QuizgenError as QuizgenError
    from quizgen.quizzes.quiz import Student as Student

_HOMES = {
    "Made": "jobs.exporting",
    "Printer": "export.printer",
    "QuizgenError": "questions.errors",
    "Student": "quizzes.quiz",
    "add": "jobs.amending",
    "redraw": "jobs.amending",
    "new": "jobs.starting",
    "add_variants": "jobs.banks",
    "bank": "jobs.banks",
    "catalogue": "jobs.browsing",
    "check": "jobs.checking",
    "export_quiz": "jobs.exporting",
    "list_quizzes": "jobs.records",
    "load": "jobs.records",
    "make": "jobs.making",
    "preview": "jobs.browsing",
    "solve": "jobs.browsing",
    "topics": "jobs.browsing",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'quizgen' has no attribute '{name}'")
        return getattr(import_module(f"quizgen.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
