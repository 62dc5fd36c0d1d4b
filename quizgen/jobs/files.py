"""Reading the files that users name."""

from pathlib import Path

from quizgen.questions.errors import QuizgenError


def read_file(path: str | Path, what: str, limit: int) -> bytes:
    """At most one byte more than the limit, so that the reader can refuse a larger file without loading it."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise QuizgenError(f"Cannot read the {what} {path}: {error.strerror}.") from None
