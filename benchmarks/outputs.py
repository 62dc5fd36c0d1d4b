"""Looking at what a job wrote, so that one that did nothing cannot score."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

from quizgen.quizzes.quiz import Quiz

OUT = Path("out")
ARCHIVE = "download.zip"
"""What the API's exports are saved as. It counts as the files in it."""

_QUESTION_STARTS = (b"<questiontext ", b"<item ", b"<assessmentItem ", b"NewQuestion,")


def clear() -> None:
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir()


def files(pattern: str) -> list[Path]:
    if (archive := OUT / ARCHIVE).exists():
        shutil.unpack_archive(archive, OUT)
        archive.unlink()
    return list(OUT.rglob(pattern))


def pdfs(pattern: str) -> int:
    return sum(path.read_bytes().rstrip().endswith(b"%%EOF") for path in files(f"{pattern}.pdf"))


def printed(papers: int) -> bool:
    """Whether there are this many papers, and a key."""
    return pdfs("papers/paper*") == papers and pdfs("keys/*") > 0


def text(pattern: str) -> str:
    """The text of these files, and of the XML inside those that are packages or workbooks."""
    return b"\n".join(content for path in files(pattern) for content in _contents(path)).decode(errors="replace")


def names_every_paper(quiz: Quiz, said: str) -> bool:
    return all(paper.code in said for paper in quiz.papers)


def bank_questions(pattern: str = "keys/*") -> int:
    return sum(map(_questions, files(pattern)))


def _questions(path: Path) -> int:
    if path.suffix == ".txt":  # Blackboard has one to a line
        return len(path.read_bytes().splitlines())
    return sum(content.count(start) for content in _contents(path) for start in _QUESTION_STARTS)


def _contents(path: Path) -> Iterable[bytes]:
    if path.suffix not in (".zip", ".xlsx"):
        return [path.read_bytes()]
    with ZipFile(path) as package:
        return [package.read(name) for name in package.namelist() if name.endswith((".xml", ".qti"))]
