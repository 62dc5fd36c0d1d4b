"""Taking every question through a format, and telling the instructor what it forced, and on which questions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import TypeVar

from quizgen.export.forking import under_way
from quizgen.export.interface import Run, UnsuitableFormat
from quizgen.export.lms.pools import Entry, Pool, entries_of
from quizgen.quizzes.quiz import Quiz

T = TypeVar("T")
Note = Callable[[str], object]
"""Records a sentence about the question being converted."""
Convert = Callable[[Pool, Entry, Note], T]
"""It may run in another process, so it keeps nothing from one question to the next."""

PER_POSITION = "A sequence is answered position by position, and earns part marks that the paper does not give."
_BATCH = 50
_SHIFT = 1_700
_MOST_NAMED = 20
_LEFT_OUT = "Left out"


class CannotCarry(Exception):
    """A question that the format cannot ask. The message says why."""


def converted(
    system: str, quiz: Quiz, run: Run, pools: Sequence[Pool], convert: Convert[T]
) -> Iterator[tuple[Pool, Iterator[T]]]:
    """Each pool of which something can be carried, with its questions. The notices follow the last."""
    reasons: dict[str, Counter[Pool]] = defaultdict(Counter)
    batches = [(pool, slice(at, at + _BATCH)) for pool in pools for at in range(0, len(pool.variants), _BATCH)]
    tasks = [partial(_batch, convert, quiz, run, *batch) for batch in batches]
    total, carried = sum(len(pool.variants) for pool in pools), False
    for pool in pools if total > _SHIFT else ():
        _batch(convert, quiz, run, pool, slice(3))  # each shift then inherits the imports and the texts that recur

    def questions() -> Iterator[tuple[Pool, T]]:
        for done, ((pool, _), (made, noted)) in enumerate(zip(batches, _in_shifts(tasks, total, run), strict=True), 1):
            for reason in noted:
                reasons[reason][pool] += 1
            yield from ((pool, question) for question in made)
            run.progress(f"Writing for {system}", done, len(batches))

    for pool, group in groupby(questions(), key=lambda pair: pair[0]):
        carried = True
        yield pool, (question for _, question in group)
    sentences = [f"{reason} This affects {_listed(affected, pools, reason)}." for reason, affected in reasons.items()]
    if not carried:
        raise UnsuitableFormat(
            f"{system} can take none of these questions. {' '.join(sentences)} Choose another format."
        )
    run.notices += [f"{system}: {sentence}" for sentence in sentences]


def note_instructions(system: str, quiz: Quiz, run: Run) -> None:
    """For a file of loose questions."""
    if quiz.form.instructions:
        run.notices.append(
            f"{system}: The file has no place for the quiz's instructions. Paste them into the quiz's description."
        )


def _in_shifts(tasks: Sequence[Callable[[], T]], questions: int, run: Run) -> Iterator[T]:
    """A worker ends up with its own copy of every question that it reads, so workers are relieved now and then."""
    length = -(-len(tasks) * _SHIFT // max(questions, 1)) or 1
    for start in range(0, len(tasks), length):
        with under_way(tasks[start : start + length], questions, run.printer) as results:
            yield from results


def _batch(convert: Convert[T], quiz: Quiz, run: Run, pool: Pool, which: slice) -> tuple[list[T], list[str]]:
    made, noted = [], []
    for entry in entries_of(pool, which, quiz, run):
        reasons: list[str] = []
        try:
            made.append(convert(pool, entry, reasons.append))
        except CannotCarry as cause:
            reasons = [f"{_LEFT_OUT}: {cause}"]
        noted += list(dict.fromkeys(reasons))
    return made, noted


def _listed(affected: Counter[Pool], pools: Sequence[Pool], reason: str) -> str:
    """A long list gives numbers alone, which the titles in the file start with. What is left out is in no file."""
    if len(pools) > 1 and all(affected[pool] == len(pool.variants) for pool in pools):
        return "every question"
    if len(affected) > _MOST_NAMED and not reason.startswith(_LEFT_OUT):
        return f"some or all variants of {', '.join(f'Q{pool.number}' for pool in affected)}"

    def named(pool: Pool, count: int) -> str:
        some = f", {count} of {len(pool.variants)} variants" * (count < len(pool.variants))
        return f"Q{pool.number} ({pool.slot.template}{some})"

    return ", ".join(named(*pair) for pair in affected.items())
