"""One question as a Canvas item: which type it takes, and the texts that fill that type's mould."""

from html import escape

from msgspec.structs import replace

from quizgen.export.lms import canvas_moulds as moulds
from quizgen.export.lms import fields, wording
from quizgen.export.lms.blanks import WHOLE_NUMBERS, bracketed
from quizgen.export.lms.converting import CannotCarry, Note
from quizgen.export.lms.narrowing import is_one_number
from quizgen.export.lms.pools import Entry
from quizgen.export.lms.writer import Writer
from quizgen.questions.posed import Cells, ChoicePart, Mistake, NumericPart, WrittenPart, asked

MOST_DECIMALS = 4
LONGEST_STEM = 16_000
"""Classic replaces a stem of over 16,384 characters with an error, and lengthens figures' addresses first."""
_ONE_NUMBER = "<p><small>Type one number, not a fraction.</small></p>"

Filling = tuple[str, str, list[str]]
"""A mould, the stem, and the texts of the answers."""


def item(entry: Entry, writer: Writer, note: Note) -> bytes:
    """`entry` is already narrowed to one kind of answer."""
    *before, last = entry.parts
    if isinstance(last.part, NumericPart) and is_one_number(entry):
        part = _scaled(last.part, note)
        entry = replace(entry, parts=(*before, replace(last, part=part)))
        mould, stem, texts = _numerical(entry, part, writer, note)
    elif isinstance(last.part, ChoicePart):
        mould, stem, texts = _choice(entry, last.part, writer)
    elif isinstance(last.part, WrittenPart):
        mould, stem, texts = moulds.essay(), wording.stem(entry, writer), []
    else:
        mould, stem, texts = _blanks(entry, writer)
    if len(stem) > LONGEST_STEM:
        raise CannotCarry(f"its text is longer than {LONGEST_STEM:,} characters, which Classic Quizzes would discard.")
    return mould.format(
        *[escape(text, quote=False) for text in texts],
        id=entry.id,
        title=escape(entry.title),
        points=f"{entry.points:f}",
        stem=escape(stem, quote=False),
        feedback=escape(wording.feedback(entry, writer), quote=False),
    ).encode()


def _scaled(part: NumericPart, note: Note) -> NumericPart:
    decimals = max(-int(value.normalize().as_tuple().exponent) for value in (*part.key, *part.tolerance))
    if decimals <= MOST_DECIMALS:
        return part
    note(f"Numbers keep only {MOST_DECIMALS} decimals, so a smaller answer is asked multiplied by a power of ten.")
    power = -((MOST_DECIMALS - decimals) // 3) * 3

    def scaled(cells: Cells) -> Cells:
        return tuple(cell.scaleb(power) for cell in cells)

    return replace(
        part,
        prompt=f"{asked(part)} **Multiply your answer by $10^{{{power}}}$, and enter the result.**",
        precision="",
        long_decimals=False,
        key=scaled(part.key),
        tolerance=scaled(part.tolerance),
        mistakes=tuple(Mistake(scaled(each.answer), each.diagnoses) for each in part.mistakes),
    )


def _numerical(entry: Entry, part: NumericPart, writer: Writer, note: Note) -> Filling:
    """Every answer listed is fully right in Canvas, so the named mistakes stay in the general feedback."""
    key, tolerance = part.key[0], part.tolerance[0]
    if abs(key) <= tolerance:
        note("Classic Quizzes reads text that is not a number as 0, so it marks such text right where 0 is accepted.")
    bounds = [f"{bound.normalize():f}" for bound in (key - tolerance, key + tolerance)]
    return moulds.numerical(exact=not tolerance), wording.stem(entry, writer) + _ONE_NUMBER, bounds


def _choice(entry: Entry, part: ChoicePart, writer: Writer) -> Filling:
    reasons = [writer.inline(fields.option_feedback(part, index)) for index in range(len(part.options))]
    mould = moulds.choice(part.kind == "choice", part.key, tuple(map(bool, reasons)))
    return mould, wording.stem(entry, writer), [*map(writer.inline, part.options), *reasons]


def _blanks(entry: Entry, writer: Writer) -> Filling:
    stem, blanks = bracketed(entry, writer, fields.menu)
    typed = isinstance(entry.parts[-1].part, NumericPart)
    mould = moulds.blanks(typed, tuple((blank.name, len(blank.labels), blank.right) for blank in blanks))
    return mould, stem + WHOLE_NUMBERS * typed, [label for blank in blanks for label in blank.labels]
