"""The log of what was put right after the exam. It changes marks, and never a paper.

`Correction` is a stored format. A new field needs a default; any other change needs a migration.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from quizgen.questions.posed import Variant
from quizgen.quizzes.quiz import Paper, Quiz

Action = Literal["void", "full", "accept", "points", "override", "rekey", "undo"]


class Correction(Struct, frozen=True, omit_defaults=True):
    """`summary` says what it does, in words. Without a `part`, it is about the slot's whole question."""

    action: Action
    summary: str
    slot: str = ""
    part: str = ""
    number: int = 0
    created: str = ""
    reason: str = ""
    # accept: a named mistake, or an answer as it is typed on each paper that it suits
    diagnosis: str = ""
    answers: dict[str, str] = {}
    # points
    points: Decimal | None = None
    # override: whose script, and for each part the points given and those that it was worth
    script: tuple[str, str] | None = None
    shares: dict[str, tuple[Decimal, Decimal]] = {}
    # rekey: the question with its new keys, by paper
    variants: dict[str, Variant] = {}
    # undo
    undoes: int = 0


def in_force(log: Sequence[Correction]) -> list[Correction]:
    undone = {each.undoes for each in log}
    return [each for each in log if each.action != "undo" and each.number not in undone]


def with_new_keys(paper: Paper, corrections: Sequence[Correction]) -> tuple[Paper, dict[str, int]]:
    """The paper as it is marked, and for each slot with new keys the number of the correction that set them."""
    latest = {each.slot: each for each in corrections if paper.code in each.variants}
    if not latest:
        return paper, {}
    items = tuple(
        replace(item, variant=latest[item.slot].variants[paper.code]) if item.slot in latest else item
        for item in paper.items
    )
    return replace(paper, items=items), {slot: each.number for slot, each in latest.items()}


def with_keys_in_force(quiz: Quiz, log: Sequence[Correction]) -> Quiz:
    """With the keys that a correction recomputed in place of those that it found wrong."""
    corrections = in_force(log)
    return replace(quiz, papers=tuple(with_new_keys(paper, corrections)[0] for paper in quiz.papers))
