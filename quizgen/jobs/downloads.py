"""Files that exist only to be downloaded: a blueprint, a list of links, an archive."""

import csv
from collections.abc import Iterable
from io import StringIO
from pathlib import Path
from zipfile import ZipFile

import tomli_w

from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.blueprint import read_blueprint
from quizgen.quizzes.quiz import Quiz, Student


def blueprint_file(quiz: Quiz) -> bytes:
    """The request that made the quiz, as TOML, without the two settings that name files on this computer."""
    blueprint = read_blueprint(quiz.blueprint)
    data = blueprint.model_dump(exclude_defaults=True, exclude={"logo", "templates"})
    try:
        return tomli_w.dumps(data, multiline_strings=True).encode()
    except TypeError:
        raise QuizgenError(
            "This blueprint came as JSON, and pins givens with a null, which TOML cannot hold."
        ) from None


def links_file(links: Iterable[tuple[Student, str]]) -> bytes:
    """For a mail merge."""
    text = StringIO()
    rows = [(student.name, student.id, student.identifiers.get("email", ""), link) for student, link in links]
    csv.writer(text).writerows([("Name", "Student ID", "Email", "Link"), *(map(_inert, row) for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def archive(files: Iterable[Path], folder: Path, name: str) -> Path:
    """A zip in `folder` of files within it. PDFs are compressed already, so these are only stored."""
    with ZipFile(folder / name, "w") as zipped:
        for file in files:
            zipped.write(file, file.relative_to(folder))
    return folder / name
