"""A small course whose answers can be worked out in a test, whatever the built-in bank holds."""

import csv
import io
from pathlib import Path

import pytest

import quizgen
from quizgen.jobs.marking import mark, record_responses
from quizgen.questions.posed import key_text

BOXES = """
from quizgen.authoring import Choice, Follows, Givens, Grid, Matching, Number, Question, template

class Box(Givens):
    side: int

def draw(draw):
    return Box(side=draw.integer(5, 900))

@template("course/box", title="A box", draw=draw, revision=REVISION)
def box(given: Box) -> Question:
    area = given.side**2 + SLIP
    return Question(
        f"A box has a square floor of side {given.side}, and is 3 high.",
        parts=[
            Number("area", "What is the floor's area?", area, mistakes={"Doubled the side.": 2 * given.side}),
            Number("volume", "And the volume?", 3 * area, follows=Follows("area", by=lambda floor: 3 * floor),
                   mistakes={"Added the height.": area + 3, "Took one more.": 3 * area + 3, "Took one less.": 3 * area - 3}),
        ],
        solution=[f"The floor is {area}."],
    )

@template("course/table", title="A table", draw=draw)
def table(given: Box) -> Question:
    n = given.side
    grid = Grid("table", f"Count on from {n}.", [[n, n + 1], [n + 2, n + 3]], mistakes={"By columns.": [[n, n + 2], [n + 1, n + 3]]})
    return Question(parts=[grid], solution=["Row by row."])

@template("course/colour", title="A colour", draw=draw)
def colour(given: Box) -> Question:
    part = Choice("colour", "What colour is grass?", "red" if SLIP else "green", options=["green", "red", "blue", "brown"])
    return Question(parts=[part], solution=["Look outside."])

@template("course/pairs", title="Three colours", draw=draw)
def pairs(given: Box) -> Question:
    colours = ["green", "blue", "white"]
    part = Matching("pairs", "Which colour?", colours, stems=["grass", "sky", "snow"], options=colours, mixed=True)
    return Question(parts=[part], solution=["Look outside."])
"""
QUESTIONS = [
    {"template": "course/box", "points": 4},
    {"template": "course/table", "points": 4},
    {"template": "course/colour", "points": 1},
]
WRITTEN = {"written": "Why is a box square?", "answer": "It stacks.", "rubric": ["Says that it stacks."], "points": 3}
TYPED = "=SUM(<script>)Xylophone"
CLASS = [
    quizgen.Student("Inés Muñoz", "0042", {"student_id": "0042", "username": "im42", "canvas_id": "55", "first_name": "Inés", "last_name": "Muñoz"}),
    quizgen.Student("=Quillon <b>Varga</b>", "0107", {"student_id": "0107", "username": "qv7", "email": "qv@example.edu"}),
    quizgen.Student("Jo Ng", "0200", {"student_id": "0200", "username": "jn2"}),
]  # fmt: skip


class Course:
    """Its quiz has the parts 1a, 1b (2 marks each), 2 (4 marks), 3 (1 mark), and if asked a written 4 (3 marks)."""

    def __init__(self, folder):
        self.folder = folder

    def templates(self, slip=0, revision=1):
        folder = self.folder / f"templates-{slip}-{revision}"
        folder.mkdir(exist_ok=True)
        (folder / "boxes.py").write_text(BOXES.replace("SLIP", str(slip)).replace("REVISION", str(revision)))
        return folder

    def make(self, *, written=False, shuffle=False, slip=0, questions=QUESTIONS, **options):
        section = {"shuffle": shuffle, "questions": questions + [WRITTEN] * written}
        options.setdefault("roster", None if "versions" in options else CLASS)
        blueprint = {"title": "Boxes", "section": [section]}
        return quizgen.make(blueprint=blueprint, seed="s", formats=(), templates=self.templates(slip), **options).quiz

    @staticmethod
    def row(paper, **changes):
        """A row of right answers. `q1a="7"` changes one."""
        labelled = (each for number, item in enumerate(paper.items, 1) for each in item.labelled(number))
        keys = {label: key_text(part) for label, part, _ in labelled if part.kind != "written"}
        return {"paper": paper.code} | keys | {name.removeprefix("q"): text for name, text in changes.items()}

    @staticmethod
    def sheet(*rows, name="r.csv", separator=","):
        text = io.StringIO()
        writer = csv.DictWriter(text, list({key: None for row in rows for key in row}), delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
        Path(name).write_bytes(text.getvalue().encode())
        return name

    def mark(self, quiz, *rows, name="r.csv", **options):
        return mark(quiz.code, self.sheet(*rows, name=name), **{"templates": self.templates()} | options)

    @staticmethod
    def scores(marks):
        return [each.score for each in marks.papers]


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    return Course(tmp_path_factory.mktemp("course"))


@pytest.fixture
def marked(course):
    """Scores of 11 and 8.5, and one student absent."""
    quiz = course.make(written=True)
    first, second, _ = quiz.papers
    n = side(second)
    course.mark(quiz, course.row(first, q4="2 pts"), course.row(second, q1a=2 * n, q1b=6 * n, q4=TYPED))
    record_responses(second.code, points={"4": 1.5}, source="web")
    return quiz


def side(paper):
    return paper.items[0].variant.givens["side"]
