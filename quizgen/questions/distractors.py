"""Any numeric or short-sequence part as a multiple choice whose options give nothing away."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from math import gcd
from typing import Any

from msgspec.structs import replace

from quizgen.questions.chance import Chance
from quizgen.questions.numbers import last_place
from quizgen.questions.posed import Cells, ChoicePart, Mistake, NumericPart, Part, Picks, SequencePart
from quizgen.questions.ranges import in_range

WRONG_OPTIONS = 3
_TRIES = 40


def as_choice(part: Part, chance: Chance) -> Part:
    """A part that cannot be a multiple choice, or already is one, stays as it is.

    Nothing follows through: the answer that a student's own slip leads to is not among the options.
    """
    wrong: Sequence[Any]
    show: Callable[[Any], str]
    if isinstance(part, NumericPart):
        wrong, show = wrong_numbers(part, chance), part.markdown
        prompt = f"{part.prompt} Options are rounded to {part.precision}." if any(part.tolerance) else part.prompt
        if part.column_labels and part.kind == "vector":
            prompt += f" The order is {', '.join(part.column_labels)}."
        elif part.row_labels and part.column_labels:
            prompt += f" Rows: {', '.join(part.row_labels)}. Columns: {', '.join(part.column_labels)}."
    elif isinstance(part, SequencePart) and not part.listed:
        wrong, show, prompt = _wrong_sequences(part, chance), part.text, part.prompt
    else:
        return replace(part, needs=())
    answers: list[Any] = chance.shuffled([part.key, *wrong])
    return ChoicePart(
        name=part.name,
        prompt=prompt,
        weight=part.weight,
        kind="choice",
        options=tuple(show(answer) for answer in answers),
        key=(answers.index(part.key),),
        mistakes=tuple(
            Mistake((answers.index(mistake.answer),), mistake.diagnoses)
            for mistake in part.mistakes
            if mistake.answer in answers
        ),
    )


def wrong_numbers(part: NumericPart, chance: Chance) -> list[Cells]:
    named = [mistake.answer for mistake in part.mistakes if not in_range(part, mistake.answer)]
    named = chance.shuffled([answer for answer in named if _looks_like_the_key(part, answer)] or named)
    if part.kind == "number":
        return [(value,) for value in _around_the_key(part, [value for (value,) in named], chance)]
    return _in_pairs(part, named, chance)


def _looks_like_the_key(part: NumericPart, answer: Cells) -> bool:
    """A count of 13.5 or a probability of 3 is struck out at a glance, so it makes a poor option."""
    whole = not part.precision and all(cell == int(cell) for cell in part.key)
    return all(_possible(part, cell) and (not whole or cell == int(cell)) for cell in answer)


def _possible(part: NumericPart, value: Decimal) -> bool:
    if part.lowest is None and part.highest is None:
        seen = [*part.key, *(cell for mistake in part.mistakes for cell in mistake.answer)]
        return value > 0 or min(seen) < 0 or (value == 0 and min(seen) == 0)
    return (part.lowest is None or value >= part.lowest) and (part.highest is None or value <= part.highest)


def _around_the_key(part: NumericPart, named: list[Decimal], chance: Chance) -> list[Decimal]:
    """Choose the key's rank first, and then fill each side of it.

    Mistakes tend to fall on one side of the key, so taking them as they come would give its rank away.
    """
    key = part.key[0]
    mistakes = {side: [value for value in named if (value - key) * side > 0] for side in (-1, 1)}
    sides = {side: mistakes[side] + _fillers(part, side, named, chance) for side in (-1, 1)}
    ranks = [
        below
        for below in range(WRONG_OPTIONS + 1)
        if below <= len(sides[-1]) and WRONG_OPTIONS - below <= len(sides[1])
    ]
    with_a_mistake = [below for below in ranks if (below and mistakes[-1]) or (below < WRONG_OPTIONS and mistakes[1])]
    if not ranks:
        return (named + [value for value in sides[-1] + sides[1] if value not in named])[:WRONG_OPTIONS]
    below = chance.pick(*(with_a_mistake or ranks))
    return sides[-1][:below] + sides[1][: WRONG_OPTIONS - below]


def _fillers(part: NumericPart, side: int, named: list[Decimal], chance: Chance) -> list[Decimal]:
    """Plausible values on one side of the key, some beside a mistake, so that the key is not the hub of a cluster."""
    key = part.key[0]
    anchors = [key, *(value for value in named if (value - key) * side > 0)]
    near = {anchor: _neighbours(part, anchor, part.tolerance[0]) for anchor in anchors}
    found: list[Decimal] = []
    while near and len(found) < WRONG_OPTIONS:
        anchor = chance.pick(*near)
        value = near[anchor].pop(chance.integer(0, len(near[anchor]) - 1))
        if not near[anchor]:
            del near[anchor]
        apart = (value - key) * side > part.tolerance[0]
        if apart and _possible(part, value) and value not in named and value not in found:
            found.append(value)
    return found


def _neighbours(part: NumericPart, value: Decimal, tolerance: Decimal) -> list[Decimal]:
    """Values near this one and as round as it is: 4640 gets multiples of 160, and 0.250 gets multiples of 0.050."""
    unit = last_place(value)
    units = int(abs(value) / unit)
    roundness = gcd(units, 2**20 * 5**10) if units or part.precision else 1
    while roundness > max(units // 4, 1) and (units or roundness > 50):
        roundness //= 5 if roundness % 25 == 0 or roundness % 2 else 2
    reach = max(4, units // (3 * roundness), int(6 * tolerance / (roundness * unit)))
    stride = max(1, reach // 6) | 1
    values = [
        value + sign * step * stride * roundness * unit for step in range(1, min(reach, 6) + 1) for sign in (-1, 1)
    ]
    return [_as_printed(part, other) for other in values]


def _as_printed(part: NumericPart, value: Decimal) -> Decimal:
    """An exact key has no trailing zeros, so no other option may. Adding 0 takes the sign off a zero."""
    return value + 0 if part.precision else Decimal(f"{value.normalize() + 0:f}")


def _in_pairs(part: NumericPart, named: list[Cells], chance: Chance) -> list[Cells]:
    """A mistake, and then both it and the key with the same cells changed.

    Changing only the key would make it the option that agrees most with the others.
    """
    if len(named) >= WRONG_OPTIONS and chance.coin():
        return named[:WRONG_OPTIONS]
    wrong = named[:1]
    for attempt in range(_TRIES):
        at = chance.integer(0, len(part.key) - 1)
        # A square shape stays square.
        changed = {0, 1} if part.kind == "shape" and at < 2 and part.key[:1] == part.key[1:2] else {at}
        shift = chance.pick(*_neighbours(part, part.key[at], part.tolerance[at])) - part.key[at]
        for answer in [*wrong[:1], part.key]:
            other = tuple(
                _as_printed(part, cell + shift) if index in changed else cell for index, cell in enumerate(answer)
            )
            plausible = attempt > _TRIES // 2 or all(_possible(part, other[index]) for index in changed)
            if plausible and other not in wrong and not in_range(part, other):
                wrong.append(other)
        if len(wrong) >= WRONG_OPTIONS:
            break
    return wrong[:WRONG_OPTIONS]


def _wrong_sequences(part: SequencePart, chance: Chance) -> list[Picks]:
    wrong = chance.shuffled(mistake.answer for mistake in part.mistakes)[:WRONG_OPTIONS]
    for _ in range(_TRIES):
        other = list(chance.pick(part.key, *wrong))
        at, item = chance.integer(0, len(other) - 1), chance.integer(0, len(part.items) - 1)
        if part.any_length and chance.coin():
            other = [each for each in other if each != item] if item in other else [*other, item]
        elif item in other and not part.repeats:
            other[other.index(item)], other[at] = other[at], item
        else:
            other[at] = item
        if other and tuple(other) not in (part.key, *wrong) and len(wrong) < WRONG_OPTIONS:
            wrong.append(tuple(other))
    return wrong
