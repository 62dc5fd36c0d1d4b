"""What `check` looks for in one variant, and in the options of many."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import sqrt
from typing import Any

from quizgen.export.markup import split_maths
from quizgen.export.maths import parse
from quizgen.export.pages.print_medium import PRINT
from quizgen.jobs.answering import mark_answer
from quizgen.questions.blocks import Block, Figure, Matrix, Row, Table
from quizgen.questions.errors import QuizgenError, Rejected
from quizgen.questions.givens import read_givens
from quizgen.questions.numbers import exact
from quizgen.questions.posed import (
    ChoicePart,
    NumericPart,
    Part,
    Posed,
    SequencePart,
    Variant,
    WrittenPart,
    key_text,
    wrong_answers,
)
from quizgen.questions.question import AnyPart, Numeric, Written
from quizgen.questions.ranges import cells_of, precision_of
from quizgen.questions.settling import Manner
from quizgen.questions.template import Template

_PROGRAM_TEXT = re.compile(r"Fraction\(|Decimal\(|\bNone\b|\bnan\b|\d\.\d{13,}|\de-\d\d|[\t\a\b\f\v\r]")


def variant_faults(template: Template[Any], variant: Variant, manner: Manner, *, typeset: bool) -> Iterator[str]:
    for part in variant.question.parts:
        yield from (f"Part '{part.name}': {fault}" for fault in _part_faults(part))
    if manner.style == "choice":
        return
    yield from _text_faults(variant.question, typeset)
    try:
        with template.faults_named("when its givens came back from JSON"):
            givens = read_givens(template.givens, json.loads(json.dumps(variant.givens)))
            question = template.question(givens)
            again = template.solve(variant.givens).answers if typeset else variant.answers
            if givens.model_dump(mode="json") != variant.givens or again != variant.answers:
                yield "Its givens give another question after a trip through JSON, or it draws outside draw()."
            yield from _declaration_faults(question.parts)
    except (QuizgenError, Rejected) as error:
        yield f"Its givens or its follow-through fail on a second run: {error}"
        return
    if question.lookups and not template.calculator:
        yield "It lists lookups, so it should say calculator=True."
    if not question.solution and template.kind == "computed":
        yield "It has no worked solution."
    if template.kind == "computed" and not any(getattr(part, "mistakes", ()) for part in question.parts):
        yield "It names no mistake."


def _part_faults(part: Part) -> Iterator[str]:
    if isinstance(part, WrittenPart):
        return
    if mark_answer(part, key_text(part)).credit != 1:
        yield "its printed key, typed back in, does not score 100%."
    for answer, diagnosis in wrong_answers(part):
        if mark_answer(part, answer).credit == 1:
            yield f"a named mistake is marked right ({diagnosis})"
    if isinstance(part, ChoicePart) and len({" ".join(option.lower().split()) for option in part.options}) < max(
        2, len(part.options)
    ):
        yield f"its options are too few or not all different: {part.options}."
    if isinstance(part, NumericPart):
        rows = len(part.key) // part.columns
        if len(part.row_labels) not in (0, rows) or len(part.column_labels) not in (0, part.columns):
            yield "its labels do not match its rows and columns."


def _declaration_faults(parts: Sequence[AnyPart]) -> Iterator[str]:
    values = {part.name: part.value for part in parts}
    for part in parts:
        if isinstance(part, Numeric) and part.places is None and part.figures is None and precision_of(part):
            yield f"Part '{part.name}' is not a short decimal, so it needs places= or figures=."
        if isinstance(part, Written) or part.follows is None:
            continue
        followed = part.follows.by(*(values[name] for name in part.follows.parts))
        if isinstance(part, Numeric):
            mine, theirs = cells_of(part, part.value) or [], cells_of(part, followed)
            same = theirs is not None and all(
                abs(exact(a) - exact(b)) <= 1e-9 * (1 + abs(exact(a))) for a, b in zip(mine, theirs)
            )
        else:
            same = followed == part.value or (not isinstance(followed, str) and list(followed) == list(part.value))
        if not same:
            yield f"Part '{part.name}' follows from the right earlier answers to {followed}, and not to its key."


def _blocks(blocks: Sequence[Block]) -> Iterator[str | Matrix | Table | Figure]:
    for block in blocks:
        yield from block.blocks if isinstance(block, Row) else [block]


def _texts(question: Posed) -> Iterator[str]:
    for block in _blocks(question.body + question.solution):
        yield block if isinstance(block, str) else block.caption
        if isinstance(block, Table):
            yield from (cell for row in (block.header, *block.rows) for cell in row)
        elif isinstance(block, Matrix) and block.name:
            yield f"${block.name}$"
    for part in question.parts:
        yield part.prompt
        if isinstance(part, WrittenPart):
            yield from (part.key, *part.rubric)
            continue
        yield from (diagnosis for mistake in part.mistakes for diagnosis in mistake.diagnoses)
        if isinstance(part, NumericPart):
            yield from part.row_labels + part.column_labels
        else:
            yield from part.stems + part.items if isinstance(part, SequencePart) else part.options + part.reasons


def _text_faults(question: Posed, typeset: bool) -> Iterator[str]:
    """Reading LaTeX is slow, so only the first draws are typeset."""
    for text in _texts(question):
        if found := _PROGRAM_TEXT.search(text):
            yield f"Its text holds {found[0]!r}, from an unformatted number or a missing r before a string: {text!r}."
        skeleton, formulas = split_maths(text)
        if re.search(r"\\[A-Za-z]{2}", re.sub(r"`[^`]*`|\\\\", "", skeleton)):
            yield f"LaTeX stands outside a pair of dollars (no space may follow the first or precede the last): {text!r}."
        for latex, _ in formulas if typeset else ():
            try:
                parse(latex)
                PRINT.maths(latex)
            except Exception as error:
                yield f"LaTeX does not render: {error} (${latex}$)"
    for block in _blocks(question.body + question.solution):
        if isinstance(block, Figure) and not block.alt.strip():
            yield "A figure has no alt text."
        if isinstance(block, Table) and len({len(row) for row in (block.header, *block.rows) if row}) > 1:
            yield "A table's rows differ in length."


def form_of(variant: Variant) -> tuple[object, ...]:
    """What must be the same on every version of a slot."""
    question = variant.question
    parts = [
        (part.name, part.weight, len(part.key), part.precision) if isinstance(part, NumericPart)
        else (part.name, part.weight, len(part.key)) if isinstance(part, SequencePart) and not part.any_length
        else (part.name, part.weight, part.kind)
        for part in question.parts
    ]  # fmt: skip
    grids = [
        (len(block.rows), len(block.rows[0])) for block in _blocks(question.body) if isinstance(block, Matrix | Table)
    ]
    return (*parts, *grids)


class Balance:
    """Where the key falls among the options, over many draws."""

    def __init__(self) -> None:
        self._tallies: dict[tuple[str, str, int], Counter[object]] = defaultdict(Counter)

    def add(self, variant: Variant) -> None:
        for part in variant.question.parts:
            if not isinstance(part, ChoicePart) or part.kind != "choice":
                continue
            key, count = part.options[part.key[0]], len(part.options)
            others = [option for option in part.options if option != key]
            self._tallies[part.name, "letter", count]["ABCDEFGHIJKLMNOPQRSTUVWXYZ"[part.key[0]]] += 1
            self._tallies[part.name, "longest", count][all(len(key) > len(other) for other in others)] += 1
            if all(re.fullmatch(r"−?[\d.]+", option) for option in part.options):
                value, *wrong = (Decimal(option.replace("−", "-")) for option in (key, *others))
                self._tallies[part.name, "rank", count][1 + sum(other < value for other in wrong)] += 1
                self._tallies[part.name, "roundest", count][
                    all(_roundness(value) > _roundness(other) for other in wrong)
                ] += 1
            else:
                self._tallies[part.name, "text", count][key] += 1

    def faults(self, template: Template[Any]) -> Iterator[str]:
        for (name, measure, options), tally in self._tallies.items():
            total = tally.total()
            what, times = (True, tally[True]) if measure in ("longest", "roundest") else tally.most_common(1)[0]
            fair = (
                4 / (3 * options) if measure in ("letter", "rank") else 1 / options + 0.2 if measure != "text" else 0.75
            )
            # At 2,000 draws the limit holds as it stands; fewer draws get room for chance.
            limit = fair + max(0.0, 3.5 * sqrt(fair * (1 - fair)) * (1 / sqrt(total) - 1 / sqrt(2000)))
            fixed_question = template.kind == "concept" and measure == "text"
            if times / total > limit and not fixed_question:
                where = {"letter": f"option {what}", "rank": f"rank {what} by value", "text": repr(what)}.get(
                    measure, f"the {measure} option"
                )
                cure = "Name mistakes on both sides of the key" if measure == "rank" else "Balance the options"
                yield f"Part '{name}', {measure}: the key is {where} in {times / total:.0%} of draws. {cure}, or say why in unbalanced."


def _roundness(value: Decimal) -> int:
    return int(value.normalize().as_tuple().exponent) if value else 0
