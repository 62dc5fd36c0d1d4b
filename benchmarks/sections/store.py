"""Looking things up and erasing them, also in a store of 100,000 papers."""

import shutil
from functools import cache
from pathlib import Path

import quizgen
from benchmarks import classes, mixes
from benchmarks.features import Feature, Job, tenfold
from benchmarks.outputs import names_every_paper
from quizgen.jobs import making
from quizgen.quizzes.quiz import Quiz

FILLER_PAPERS = 250


@cache
def _filled(papers: int) -> tuple[Path, Quiz]:
    """A store beside the rows' folders, and its newest quiz, which has one paper."""
    db = Path.cwd().with_name(f"{papers}.db")
    if copies := papers // FILLER_PAPERS:
        filler = quizgen.make("all", n=5, versions=FILLER_PAPERS, formats=(), db=db).quiz
        for _ in range(copies - 1):
            making.store(filler, db)  # each copy gets new codes
    return db, quizgen.make(template=mixes.exam(), formats=(), db=db).quiz


def among(papers: int) -> Quiz:
    db, quiz = _filled(papers)
    if not Path("quizgen.db").exists():
        shutil.copy(db, "quizgen.db")
    return quiz


def listing(papers: int) -> Job:
    code = among(papers).code
    return Job(
        command="quizgen list",
        python="quizgen.list_quizzes(limit=50)",
        http=lambda web: web.api("GET", "/quizzes?limit=50"),
        done=lambda said: code in said,
    )


def key(papers: int) -> Job:
    paper = among(papers).papers[0]
    return Job(
        command=f"quizgen key {paper.code}",
        python=f"quizgen.load({paper.code!r})",
        http=lambda web: web.api("GET", f"/quizzes/{paper.code}"),
        done=lambda said: paper.code in said and len(said.split()) > 2 * len(paper.items),
    )


def show(students: int) -> Job:
    quiz = classes.stored(students)
    return Job(
        command=f"quizgen show {quiz.code}",
        python=f"[paper.code for paper in quizgen.load({quiz.code!r}).papers]",
        http=lambda web: web.api("GET", f"/quizzes/{quiz.code}"),
        done=lambda said: names_every_paper(quiz, said),
    )


def delete(students: int) -> Job:
    code = classes.stored(students).code
    return Job(
        command=f"quizgen delete {code} --apply",
        python=f"quizgen.delete({code!r}, apply=True)",
        http=lambda web: web.api("DELETE", f"/quizzes/{code}"),
        done=lambda _: code not in [each.code for each in quizgen.list_quizzes()],
    )


WITHIN = "1.2× the time for 1"
FEATURES = [
    Feature("`list`, with papers stored: {}", listing, (1, 100_000), targets={100_000: WITHIN}, care=2),
    Feature("`key`, with papers stored: {}", key, (1, 100_000), targets={1: "0.6 s", 100_000: WITHIN}, care=2),
    Feature("`show` a quiz of {} papers", show, tenfold(30)),
    Feature("`delete` a quiz of {} papers", delete, tenfold(30)),
]
