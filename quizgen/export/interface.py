"""What a format is: a module in `formats/` with a function `files(quiz, run)`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from quizgen.export.printer import Printer
from quizgen.questions.errors import QuizgenError, suggestion
from quizgen.quizzes.quiz import Quiz

Progress = Callable[[str, int, int], object]
"""Called with what is being done, how many are done, and of how many."""


class UnsuitableFormat(QuizgenError):
    """This format cannot hold this quiz, though another may."""


def no_progress(task: str, done: int, total: int) -> None:
    pass


@dataclass(frozen=True, slots=True)
class File:
    """`path` starts with `papers/` if the file is safe to hand out, and with `keys/` if it holds an answer."""

    path: str
    content: bytes


@dataclass
class Run:
    """One export. A format tells the instructor what they should know by adding to `notices`.

    `only` restricts the files of single papers to these codes. Without `whole_class`, the lists are left out too.
    """

    printer: Printer = field(default_factory=Printer)
    progress: Progress = no_progress
    solutions: bool | None = None
    only: frozenset[str] | None = None
    whole_class: bool = True
    notices: list[str] = field(default_factory=list)


Format = Callable[[Quiz, Run], Iterator[File]]


def format_names() -> list[str]:
    return sorted(path.stem for path in (Path(__file__).parent / "formats").glob("[a-z]*.py"))


def check_format(name: str) -> str:
    name, known = name.strip().lower(), format_names()
    if name not in known:
        raise QuizgenError(
            f"There is no format '{name}'.{suggestion(name, known)} The formats are: {', '.join(known)}."
        )
    return name


def find_format(name: str) -> Format:
    files: Format = import_module(f"quizgen.export.formats.{check_format(name)}").files
    return files
