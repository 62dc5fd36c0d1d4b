"""Filling a quiz's slots version by version, so that no question repeats while others are left."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from quizgen.questions.catalogue import Catalogue
from quizgen.questions.chance import Chance
from quizgen.questions.concepts import concept_template
from quizgen.questions.errors import QuizgenError
from quizgen.questions.grading import share_points
from quizgen.questions.posed import Variant
from quizgen.questions.settling import Manner
from quizgen.questions.template import Template
from quizgen.questions.variants import Recipe, candidates
from quizgen.quizzes.codes import new_code
from quizgen.quizzes.quiz import Form, Item, Paper, Slot, Student

ANSWER_MEMORY = 7
"""A slot's answer differs from that on this many earlier versions, where the template has enough answers."""
_ANSWER_TRIES = 30
_NEIGHBOURS = 3


@dataclass(frozen=True, slots=True)
class _AnyOf:
    groups: tuple[Container[str], ...]

    def __contains__(self, fingerprint: object) -> bool:
        return any(fingerprint in group for group in self.groups)


class Dealer:
    """A question's draws derive from the seed, its slot's id and its version, and from nothing else.

    So a later version never changes an earlier one, and a slot changes another only where their questions would clash.
    """

    def __init__(self, catalogue: Catalogue, seed: str, form: Form, avoided: Collection[str] = ()) -> None:
        self.catalogue = catalogue
        self.seed = seed
        self.avoided = avoided
        self.used: set[str] = set()
        self.rejections: Counter[str] = Counter()
        self._form = form
        self._dealt: dict[str, list[Variant]] = defaultdict(list)
        self._neighbours: dict[str, int] = {}
        self._answer_memory: dict[str, int] = {}

    def remember(self, items: Iterable[Item]) -> None:
        for item in items:
            self.used.add(item.variant.fingerprint)
            self._dealt[item.slot].append(item.variant)

    def first(self, slot: Slot, *, ignore_avoided: bool = False) -> Variant | None:
        """The slot's question on version 1, or None when it has none that is new."""
        if slot.fixed:
            variant = self._fixed(slot, 1)
            return variant if ignore_avoided or variant.fingerprint not in self.avoided else None
        return self._draw(slot, 1, _AnyOf((self.used, () if ignore_avoided else self.avoided)))

    def deal(self, slots: Sequence[Slot], version: int, beside: Iterable[Item] = ()) -> list[Item]:
        """One more version of these slots, for a paper that also holds the items `beside`."""
        on_paper = {item.variant.fingerprint for item in beside}
        items = []
        for slot in slots:
            items.append(
                item_of(slot, self._fixed(slot, version) if slot.fixed else self._next(slot, version, on_paper))
            )
            on_paper.add(items[-1].variant.fingerprint)
            self.remember(items[-1:])
        return items

    def paper(self, slots: Sequence[Slot], items: Sequence[Item], version: int, student: Student | None) -> Paper:
        ordered: list[Item] = []
        for section, group in groupby(zip(slots, items), key=lambda pair: pair[0].section):
            chosen = [item for _, item in group]
            shuffle = self._form.sections[section].shuffle
            ordered += Chance(f"{self.seed}|order|{section}|{version}").shuffled(chosen) if shuffle else chosen
        return Paper(new_code(), version, tuple(ordered), student)

    def template(self, slot: Slot) -> Template[Any]:
        return (
            concept_template(slot.written, Path("blueprint"))
            if slot.written
            else self.catalogue.template(slot.template)
        )

    def _manner(self, slot: Slot) -> Manner:
        return Manner(slot.style, calculator=self._form.calculator is not False, strict=not slot.fixed)

    def _fixed(self, slot: Slot, version: int) -> Variant:
        given = {"shown": [slot.written["prompts"][0]["prompt"]]} if slot.written else slot.given
        return self.template(slot).solve(given, self._manner(slot), Chance(f"{self.seed}|{slot.id}|{version}"))

    def _next(self, slot: Slot, version: int, on_paper: set[str]) -> Variant:
        if slot.id not in self._neighbours:
            if variant := self._draw(slot, version, _AnyOf((self.used, self.avoided))):
                return variant
            self._neighbours[slot.id] = _NEIGHBOURS
        # The variants have run out. Repeat one, but not that of the nearest papers in the list.
        dealt = self._dealt[slot.id]
        for count in range(self._neighbours[slot.id], -1, -1):
            self._neighbours[slot.id] = count
            nearby = {variant.fingerprint for variant in dealt[max(0, len(dealt) - count) :]}
            if variant := self._draw(slot, version, _AnyOf((nearby, on_paper, () if slot.reuse else self.avoided))):
                return variant
        for variant in dealt:
            if variant.fingerprint not in on_paper:
                return variant
        raise QuizgenError(
            f"{slot.template} has too few variants to fill version {version}. Ask fewer questions of it."
        )

    def _draw(self, slot: Slot, version: int, taken: Container[str]) -> Variant | None:
        """The first new variant whose answer the last versions do not have, or else the one that had it longest ago."""
        recipe = Recipe(self.template(slot), slot.difficulty, self._manner(slot), slot.structure)
        found = candidates(recipe, f"{self.seed}|{slot.id}|{version}", taken, self.rejections)
        memory = self._answer_memory.get(slot.id, ANSWER_MEMORY)
        recent = [_answer(variant) for variant in self._dealt[slot.id][: -memory - 1 : -1]]
        best: tuple[int, Variant] | None = None
        for variant in islice(found, _ANSWER_TRIES):
            if (answer := _answer(variant)) not in recent:
                return variant
            if best is None or recent.index(answer) > best[0]:
                best = recent.index(answer), variant
        if best is None:
            return None
        self._answer_memory[slot.id] = max(1, best[0])
        return best[1]


def _answer(variant: Variant) -> list[object]:
    return [variant.answers[part.name] for part in variant.question.parts]


def item_of(slot: Slot, variant: Variant) -> Item:
    return Item(slot.id, variant, share_points(slot.points, tuple(part.weight for part in variant.question.parts)))


def repeats(slots: Sequence[Slot], papers: Sequence[Paper]) -> list[str]:
    """A sentence for each slot whose variants ran short."""
    seen: dict[str, set[str]] = defaultdict(set)
    uses: Counter[str] = Counter()
    for paper in papers:
        for item in paper.items:
            seen[item.slot].add(item.variant.fingerprint)
            uses[item.variant.fingerprint] += 1
    notices = []
    for number, slot in enumerate(slots, 1):
        count = len(seen[slot.id])
        if slot.fixed or all(uses[fingerprint] == 1 for fingerprint in seen[slot.id]):
            continue
        outcome = "It is the same on every paper." if count == 1 else "Neighbours in the list still differ."
        notices.append(
            f"Question {number} ({slot.template}) ran short of variants, so some repeat: "
            f"{count} for {len(papers)} papers. {outcome}"
        )
    return notices
