"""Telling the instructor what a format forced, and to which questions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from quizgen.export.interface import Run
from quizgen.export.lms.pools import Entry, Pool, entries_of
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.quiz import Quiz

T = TypeVar("T")
Note = Callable[[str], object]
"""Records a sentence about the question being converted."""

PER_POSITION = "A sequence is answered position by position, and earns part marks that the paper does not give."
NO_INSTRUCTIONS = "The file has no place for the quiz's instructions. Paste them into the quiz's description."


class CannotCarry(Exception):
    """A question that the format cannot ask. The message says why."""


class Conversion:
    """Takes each question through one format, and gathers the reasons for whatever changed on the way."""

    def __init__(self, system: str, quiz: Quiz, run: Run, pools: Sequence[Pool]) -> None:
        self._system, self._quiz, self._run = system, quiz, run
        self._reasons: dict[str, Counter[Pool]] = defaultdict(Counter)
        self._total = sum(len(pool.variants) for pool in pools)
        self._done = self._carried = 0

    def each(self, pool: Pool, convert: Callable[[Entry, Note], T]) -> Iterator[T]:
        for entry in entries_of(pool, self._quiz, self._run):
            reasons: list[str] = []
            try:
                converted = convert(entry, reasons.append)
            except CannotCarry as cause:
                reasons = [f"Left out: {cause}"]
            else:
                self._carried += 1
                yield converted
            for reason in dict.fromkeys(reasons):
                self._reasons[reason][pool] += 1
        self._done += len(pool.variants)
        self._run.progress(f"Writing for {self._system}", self._done, self._total)

    def tell(self, sentence: str) -> None:
        self._run.notices.append(f"{self._system}: {sentence}")

    def finish(self) -> None:
        sentences = [f"{reason} This affects {_listed(pools)}." for reason, pools in self._reasons.items()]
        if self._total and not self._carried:
            raise QuizgenError(
                f"{self._system} can take none of these questions. {' '.join(sentences)} Choose another format."
            )
        for sentence in sentences:
            self.tell(sentence)


def _listed(pools: Counter[Pool]) -> str:
    def named(pool: Pool, count: int) -> str:
        some = f", {count} of {len(pool.variants)} variants" * (count < len(pool.variants))
        return f"Q{pool.number} ({pool.slot.template}{some})"

    return ", ".join(named(*pair) for pair in pools.items())
