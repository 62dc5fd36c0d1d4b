"""A varied bank: a slot for each template, whose variants differ in structure and difficulty and never repeat.

Version n holds each template's nth variant, so a template that has run out is missing from the later versions.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from hashlib import blake2b
from itertools import islice
from typing import Any

from msgspec.structs import replace

from quizgen.questions.catalogue import Catalogue
from quizgen.questions.chance import Difficulty
from quizgen.questions.errors import QuizgenError
from quizgen.questions.numbers import plural
from quizgen.questions.posed import Variant
from quizgen.questions.settling import Manner
from quizgen.questions.template import REPEAT, Template
from quizgen.questions.variants import Recipe, candidates, never_fit
from quizgen.quizzes.blueprint import Entry
from quizgen.quizzes.codes import new_code
from quizgen.quizzes.dealing import item_of
from quizgen.quizzes.planning import slot_for, templates_of
from quizgen.quizzes.quiz import Paper, Quiz, Slot


def is_varied(quiz: Quiz) -> bool:
    """Any other quiz, a bank made from a blueprint too, fixes the structure of each slot."""
    return quiz.kind == "bank" and all(slot.structure is None for slot in quiz.slots)


def difficulty_of(quiz: Quiz, slot: Slot) -> Difficulty | None:
    """The difficulty that all the slot's variants share, or None where they may differ."""
    mixed = is_varied(quiz) and quiz.blueprint["section"][0]["questions"][0]["difficulty"] is None
    return None if mixed else slot.difficulty


def varied_slots(entry: Entry, catalogue: Catalogue) -> tuple[Slot, ...]:
    """A slot is named after its template, so its variants do not depend on what else the bank holds."""
    return tuple(
        slot_for(each, blake2b(each.id.encode(), digest_size=5).hexdigest(), 0, entry, entry.difficulty or "medium")
        for each in templates_of(entry, catalogue)
    )


def more_variants(bank: Quiz, slot: Slot, template: Template[Any], count: int, taken: Collection[str]) -> list[Variant]:
    """Up to `count` that are not `taken`. No slot's variants depend on another's, so slots can be drawn side by side."""
    return list(islice(_variants(bank, slot, template, len(bank.papers) + 1, set(taken)), count))


def grown(bank: Quiz, drawn: Iterable[Sequence[Variant]]) -> Quiz:
    """The bank with only the papers that hold each slot's new variants."""
    start = len(bank.papers) + 1
    slots, columns = [], []
    for slot, variants in zip(bank.slots, drawn, strict=True):
        if variants and not slot.points:
            slot = replace(slot, points=Decimal(sum(part.weight for part in variants[0].question.parts)))
        if slot.points:
            slots.append(slot)
            columns.append([item_of(slot, variant) for variant in variants])
    if not any(columns):
        raise QuizgenError(
            f"No new variant is left of {', '.join(slot.template for slot in bank.slots)}. "
            "Make a bank of other templates, or one that avoids fewer quizzes."
        )
    papers = [
        Paper(new_code(), start + row, tuple(column[row] for column in columns if row < len(column)))
        for row in range(max(map(len, columns)))
    ]
    return replace(bank, slots=tuple(slots), papers=tuple(papers))


def _variants(bank: Quiz, slot: Slot, template: Template[Any], version: int, used: set[str]) -> Iterator[Variant]:
    """The difficulties take turns, until each has nothing new to give."""
    manner = Manner(slot.style, calculator=bank.form.calculator is not False)
    fixed = difficulty_of(bank, slot)
    recipes = [Recipe(template, level, manner) for level in ([fixed] if fixed else template.difficulties)]
    rejections: Counter[str] = Counter()
    first = version
    while recipes:
        recipe = recipes[(version - 1) % len(recipes)]
        variant = next(candidates(recipe, f"{bank.seed}|{slot.id}|{version}", used, rejections), None)
        if variant is None:
            recipes.remove(recipe)
        else:
            used.add(variant.fingerprint)
            version += 1
            yield variant
    if version == first and REPEAT not in rejections:
        raise never_fit(template, rejections)


def ran_out(slots: Sequence[Slot], new: Sequence[Paper], count: int) -> list[str]:
    counts = Counter(item.slot for paper in new for item in paper.items)
    short = [f"{slot.template} ({counts[slot.id] or 'none'})" for slot in slots if counts[slot.id] < count]
    if not short:
        return []
    return [
        f"{plural(len(short), 'template')} ran out before {count:,} new variants, and gave fewer: {', '.join(short)}."
    ]


def fewer_distinct(quiz: Quiz, new: Sequence[Paper]) -> list[str]:
    """For a bank that follows a blueprint, whose papers repeat a question where a slot has run out."""
    fresh = {paper.code for paper in new}
    seen: set[str] = set()
    counts: Counter[str] = Counter()
    for paper in quiz.papers:
        for item in paper.items:
            counts[item.slot] += paper.code in fresh and item.variant.fingerprint not in seen
            seen.add(item.variant.fingerprint)
    short = [
        f"Q{number} ({slot.template}, {counts[slot.id] or 'none'})"
        for number, slot in enumerate(quiz.slots, 1)
        if counts[slot.id] < len(new)
    ]
    if not short:
        return []
    return [
        f"These questions are fixed or ran out before {len(new):,} new variants, and gave fewer: {', '.join(short)}."
    ]
