"""Concept questions: TOML files of statements, pairs, steps and prompts, turned into templates."""

import tomllib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, ValidationError, model_validator

from quizgen.questions.chance import Difficulty, Draw
from quizgen.questions.errors import TemplateFault
from quizgen.questions.givens import Givens, explain
from quizgen.questions.question import AnyPart, Choice, Choices, Matching, Order, Question, Written
from quizgen.questions.template import ID_PATTERN, Template

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Selection(Givens):
    """The entries of a concept question's pools that one variant shows."""

    shown: list[str] = Field(min_length=1)


class Statement(Givens):
    text: Text
    reason: Text


class Pair(Givens):
    left: Text
    right: Text


class Prompt(Givens):
    prompt: Text
    answer: Text
    rubric: list[Text] = Field(min_length=1)


class _Concept(Givens):
    id: str = Field(pattern=f"^{ID_PATTERN}$")
    title: Text
    difficulty: Difficulty = "medium"
    explanation: str = ""
    revision: int = 1
    unbalanced: str = ""

    def pool(self) -> list[str]:
        raise NotImplementedError

    def select(self, draw: Draw) -> list[str]:
        raise NotImplementedError

    def part(self, shown: Sequence[str]) -> AnyPart:
        raise NotImplementedError

    def has_one_key(self) -> bool:
        return False

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        pool = self.pool()
        if repeated := [text for text in pool if pool.count(text) > 1]:
            raise ValueError(f"'{repeated[0]}' is listed twice")
        return self


class _Statements(_Concept):
    """One right statement among wrong ones, or with `choices` several."""

    kind: Literal["choice", "choices"]
    prompt: Text
    true: list[Statement] = Field(min_length=1)
    false: list[Statement] = Field(min_length=1)
    show: int | None = Field(default=None, ge=2, le=10)

    def pool(self) -> list[str]:
        return [statement.text for statement in self.true + self.false]

    def has_one_key(self) -> bool:
        return len(self.true) == 1

    def select(self, draw: Draw) -> list[str]:
        if self.kind == "choice":
            right, count = 1, min(self.show or 4, 1 + len(self.false))
        else:
            count = min(self.show or 5, len(self.pool()))
            right = draw.integer(max(1, count - len(self.false)), min(len(self.true), count - 1))
        return [each.text for each in draw.sample(self.true, right) + draw.sample(self.false, count - right)]

    def part(self, shown: Sequence[str]) -> AnyPart:
        right = {each.text: each.reason for each in self.true if each.text in shown}
        wrong = {each.text: each.reason for each in self.false if each.text in shown}
        if not right or (self.kind == "choice" and len(right) > 1):
            raise ValueError(f"It shows {len(right)} true statements.")
        if self.kind == "choices":
            return Choices("answer", self.prompt, list(right), options=shown, reasons=right | wrong, weight=2)
        ((key, why),) = right.items()
        mistakes: dict[str, str] = {}
        for text, reason in wrong.items():
            while reason in mistakes:  # two wrong statements may share a reason
                reason += " "
            mistakes[reason] = text
        return Choice("answer", self.prompt, key, options=shown, mistakes=mistakes, explanation=why)


class _Pairs(_Concept):
    kind: Literal["matching"]
    prompt: Text
    pairs: list[Pair] = Field(min_length=2)
    show: int = Field(default=4, ge=2, le=10)

    def pool(self) -> list[str]:
        return [pair.left for pair in self.pairs]

    def select(self, draw: Draw) -> list[str]:
        return draw.sample(self.pool(), min(self.show, len(self.pairs)))

    def part(self, shown: Sequence[str]) -> AnyPart:
        rights = {pair.left: pair.right for pair in self.pairs}
        key, everything = [rights[left] for left in shown], list(dict.fromkeys(rights.values()))
        # Categories that several entries share are all offered, so that the options do not hint at the key.
        if len(everything) == len(rights):
            return Matching("answer", self.prompt, key, stems=shown, options=key, mixed=True, weight=2)
        prompt = f"{self.prompt} A letter may be used more than once, or not at all."
        return Matching("answer", prompt, key, stems=shown, options=everything, mixed=True, weight=2)


class _Steps(_Concept):
    kind: Literal["ordering"]
    prompt: Text
    steps: list[Text] = Field(min_length=3)
    show: int = Field(default=4, ge=3, le=10)

    def pool(self) -> list[str]:
        return self.steps

    def select(self, draw: Draw) -> list[str]:
        return draw.sample(self.steps, min(self.show, len(self.steps)))

    def part(self, shown: Sequence[str]) -> AnyPart:
        return Order("answer", self.prompt, shown, items=shown, listed=True)


class _Prompts(_Concept):
    kind: Literal["written"]
    prompts: list[Prompt] = Field(min_length=1)
    lines: int = Field(default=4, ge=1, le=25)

    def pool(self) -> list[str]:
        return [each.prompt for each in self.prompts]

    def select(self, draw: Draw) -> list[str]:
        return [draw.pick(*self.pool())]

    def part(self, shown: Sequence[str]) -> AnyPart:
        chosen = self.prompts[self.pool().index(shown[0])]
        return Written("answer", chosen.prompt, chosen.answer, rubric=chosen.rubric, lines=self.lines)


_KINDS: dict[str, type[_Concept]] = {
    "choice": _Statements,
    "choices": _Statements,
    "matching": _Pairs,
    "ordering": _Steps,
    "written": _Prompts,
}


def concept_template(entry: dict[str, Any], source: Path) -> Template[Selection]:
    model = _KINDS.get(str(entry.get("kind")))
    if model is None:
        raise TemplateFault(f"'kind' should be one of: {', '.join(_KINDS)}.")
    try:
        concept = model.model_validate(entry)
    except ValidationError as error:
        raise TemplateFault(explain(error, model)) from None
    pool = concept.pool()

    def draw(draw: Draw) -> Selection:
        # In the pool's order, so that the same statements are the same question however they were drawn.
        return Selection(shown=sorted(concept.select(draw), key=pool.index))

    def pose(selection: Selection) -> Question:
        if unknown := [text for text in selection.shown if text not in pool]:
            raise ValueError(f"'{unknown[0]}' is not one of its entries.")
        part = concept.part([text for text in pool if text in selection.shown])
        return Question(parts=[part], solution=[concept.explanation] if concept.explanation else [])

    return Template(
        id=concept.id,
        title=concept.title,
        givens=Selection,
        draw=draw,
        pose=pose,
        source=source,
        kind="concept",
        difficulties=(concept.difficulty,),
        written=isinstance(concept, _Prompts),
        revision=concept.revision,
        unbalanced=concept.unbalanced or "Its key is always the same statement." * concept.has_one_key(),
    )


def read_concepts(path: Path, on_fault: Callable[[str], object]) -> Iterator[Template[Selection]]:
    """The `[[question]]` entries of a file. A faulty one is reported and leaves the others usable."""
    content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    if content.keys() & {"section", "project"}:  # a blueprint or a pyproject.toml may share the folder
        return
    entries = content.get("question")
    if len(content) > 1 or not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise TypeError("Start each question with [[question]], in double brackets.")
    for number, entry in enumerate(entries, 1):
        try:
            yield concept_template(entry, path)
        except TemplateFault as fault:
            on_fault(f"{path}, question {number} ({entry.get('id', 'no id')}): {fault}")
