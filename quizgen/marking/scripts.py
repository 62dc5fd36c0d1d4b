"""A script: what one student answered on one paper, and where each entry came from.

These structures are the stored format. A new field needs a default; any other change needs a migration.
"""

from msgspec import Struct

from quizgen.marking.judging import Judged
from quizgen.quizzes.quiz import Student

Key = tuple[str, str]
"""A script's paper, by its code, and its sitter."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """An answer, or with `award` the points given by hand. `row` is its row in the file `source`."""

    text: str
    source: str
    row: int = 0
    award: bool = False

    @property
    def origin(self) -> str:
        return f"{self.source}, row {self.row}" if self.row else self.source


class Response(Struct, frozen=True, omit_defaults=True):
    """One part. An award counts in place of the answer. `rivals` disagree with what counts, and are only shown."""

    answer: Entry | None = None
    award: Entry | None = None
    rivals: tuple[Entry, ...] = ()


NO_RESPONSE = Response()


class Answered(Struct):
    """One question's responses by the parts' names, and how they were judged.

    `judged` goes by the number of the correction that set the keys, with 0 for the printed ones. It is kept, so that
    marks stay as they are when a template changes, and come back as they were when new keys are undone.
    """

    parts: dict[str, Response] = {}
    judged: dict[int, tuple[Judged, ...]] = {}


class Script(Struct):
    """`questions` goes by slot. `student` is set only where the paper itself names nobody."""

    paper: str
    student: Student | None = None
    questions: dict[str, Answered] = {}

    @property
    def sitter(self) -> str:
        """What tells this script from others on the same paper."""
        return (self.student.id or self.student.name).casefold() if self.student else ""

    @property
    def key(self) -> Key:
        return self.paper, self.sitter

    @property
    def empty(self) -> bool:
        return not any(
            each.answer or each.award for question in self.questions.values() for each in question.parts.values()
        )
