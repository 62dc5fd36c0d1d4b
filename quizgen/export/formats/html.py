"""Papers and keys as web pages that need no other file."""

from collections.abc import Iterator

from quizgen.export.interface import File, Run
from quizgen.export.pages.bundle import key_sheets, paper_path, wanted_papers
from quizgen.export.pages.content import SCREEN
from quizgen.export.pages.paper import paper_page
from quizgen.export.pages.sheet import standalone
from quizgen.quizzes.quiz import Quiz


def files(quiz: Quiz, run: Run) -> Iterator[File]:
    papers = wanted_papers(quiz, run)
    for done, paper in enumerate(papers, 1):
        yield File(f"{paper_path(quiz, paper)}.html", standalone([paper_page(quiz, paper, SCREEN)]))
        run.progress("Writing pages", done, len(papers))
    for path, sheets in key_sheets(quiz, run):
        yield File(f"{path}.html", standalone([sheet(SCREEN) for sheet in sheets]))
