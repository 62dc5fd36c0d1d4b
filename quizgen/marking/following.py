"""Follow-through: what a part's key becomes when a student's own earlier answers are carried into it."""

import dataclasses
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from quizgen.marking.answers import Closed, Reading
from quizgen.marking.options import picked, picks_of
from quizgen.marking.typed_picks import NOTHING
from quizgen.questions.errors import QuizgenError, Rejected
from quizgen.questions.posed import NumericPart, Variant, WrittenPart
from quizgen.questions.question import Answer, Numeric
from quizgen.questions.ranges import cells_of, settle_numeric

if TYPE_CHECKING:
    from quizgen.questions.template import Template

Lookup = Callable[[str], "Template[Any]"]
"""Finds a template by its id. It is called only when an answer may follow from a wrong one."""

_WILDEST = 10**7
"""An answer this many times the key is not carried on: a template's arithmetic is not made for it."""


class CannotFollow(Exception):
    """A person must decide. The message says why, as the end of a sentence."""


class Follower:
    """One question, posed again from its stored givens if need be."""

    def __init__(self, variant: Variant, lookup: Lookup) -> None:
        self._variant, self._lookup = variant, lookup
        self._printed = {part.name: part for part in variant.question.parts if not isinstance(part, WrittenPart)}

    def rekeyed(self, part: Closed, earlier: Mapping[str, Reading]) -> Closed | None:
        """The part with the key that follows from these answers; None if nothing follows. The key fills any gap."""
        declared = self._declared
        follows = declared[part.name].follows
        if follows is None or follows.parts != part.needs:
            raise self._changed()
        try:
            value = follows.by(*(self._value(name, earlier.get(name)) for name in part.needs))
            return None if value is None else _with_key(part, declared[part.name], value)
        except (ValueError, ArithmeticError, LookupError, TypeError, Rejected):
            return None  # as with half a pixel, or a row that the table does not have
        except Exception as error:
            raise CannotFollow(f"its template failed on that answer ({type(error).__name__})") from error

    @cached_property
    def _declared(self) -> dict[str, Answer[Any]]:
        from quizgen.questions.givens import read_givens

        try:
            template = self._lookup(self._variant.template)
        except QuizgenError:
            raise CannotFollow(f"the template {self._variant.template} is not at hand (see --templates)") from None
        if template.revision != self._variant.revision:
            raise self._changed()
        try:
            with template.faults_named("with its stored givens"):
                parts = template.question(read_givens(template.givens, self._variant.givens)).parts
                declared: dict[str, Answer[Any]] = {part.name: part for part in parts if isinstance(part, Answer)}
                for name, printed in self._printed.items():
                    if declared[name].value == self._variant.answers.get(name):
                        continue
                    again = _with_key(printed, declared[name], declared[name].value)
                    if again is None or again.key != printed.key:
                        raise self._changed()
        except (QuizgenError, Rejected):
            raise self._changed() from None
        return declared

    def _changed(self) -> CannotFollow:
        return CannotFollow(f"the template {self._variant.template} has changed since the paper was made")

    def _value(self, name: str, reading: Reading | None) -> Any:
        """A student's answer in the form of the template's own value."""
        from quizgen.questions.ranges import in_form_of

        declared, printed = self._declared[name], self._printed[name]
        if reading is None:
            return declared.value
        if isinstance(printed, NumericPart):
            assert isinstance(declared, Numeric)
            cells = [Fraction(key if cell is None else cell) for cell, key in zip(reading, printed.key)]
            if max(abs(cell) for cell in cells) > _WILDEST * max(Decimal(1), *(abs(key) for key in printed.key)):
                raise OverflowError
            return in_form_of(declared, [int(cell) if cell.denominator == 1 else cell for cell in cells])
        if NOTHING in reading:
            raise ValueError
        texts = picked(printed, reading)
        return texts[0] if printed.kind == "choice" else texts


def _with_key(printed: Closed, declared: Answer[Any], value: Any) -> Closed | None:
    if not isinstance(printed, NumericPart):
        picks = picks_of(printed, value)
        return replace(printed, key=picks, mistakes=()) if picks else None
    if not isinstance(declared, Numeric) or len(cells_of(declared, value) or ()) != len(printed.key):
        return None
    settled = settle_numeric(dataclasses.replace(declared, value=value, mistakes={}), ())
    return replace(
        printed, key=settled.key, tolerance=tuple(map(max, settled.tolerance, printed.tolerance)), mistakes=()
    )
