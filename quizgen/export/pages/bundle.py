"""Which documents a quiz gets, and what their files are called."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from quizgen.export.interface import Run
from quizgen.export.names import slug
from quizgen.export.pages.class_lists import SheetMaker as SheetMaker
from quizgen.export.pages.class_lists import class_key_sheets, marking_sheets
from quizgen.export.pages.key import handout_page, key_page
from quizgen.quizzes.quiz import Paper, Quiz

SOLUTIONS_UNASKED = 4
"""Up to this many unnamed versions get worked solutions without asking."""


def wanted_papers(quiz: Quiz, run: Run) -> list[Paper]:
    return [paper for paper in quiz.papers if run.only is None or paper.code in run.only]


def paper_name(quiz: Quiz, paper: Paper) -> str:
    """Files sort in the order of the class list."""
    if paper.student and paper.student.name:
        return f"{paper.version:03}-{slug(paper.student.name, 'student')}-{paper.code}"
    return paper.code if quiz.founders == paper.version == 1 else f"{paper.version:03}-{paper.code}"


def paper_path(quiz: Quiz, paper: Paper) -> str:
    return f"papers/paper-{paper_name(quiz, paper)}"


def key_sheets(quiz: Quiz, run: Run) -> Iterator[tuple[str, list[SheetMaker]]]:
    """Each file for `keys/`, without its ending, and the pieces that make it up."""
    bare, papers = replace(quiz, papers=()), wanted_papers(quiz, run)
    if quiz.kind == "worksheet":
        for paper in papers:
            yield f"keys/solutions-{paper_name(quiz, paper)}", [partial(handout_page, bare, paper)]
        return
    whole_class = len(quiz.papers) > 1 and run.whole_class
    few = len(quiz.papers) <= SOLUTIONS_UNASKED and not any(paper.student for paper in quiz.papers)
    if not whole_class or (few if run.solutions is None else run.solutions):
        for paper in papers:
            yield f"keys/key-{paper_name(quiz, paper)}", [partial(key_page, bare, paper)]
    if whole_class:
        yield f"keys/class-key-{quiz.code}", class_key_sheets(quiz)
        yield f"keys/marking-sheets-{quiz.code}", marking_sheets(quiz)
