"""A part as the boxes and menus that a student fills in."""

import re
from collections.abc import Sequence
from decimal import Decimal
from string import ascii_uppercase as LETTERS

from msgspec.structs import replace

from quizgen.export.lms.strings import one_line
from quizgen.export.lms.writer import Writer
from quizgen.export.text import plain_text
from quizgen.questions.numbers import last_place
from quizgen.questions.posed import ChoicePart, Mistake, NumericPart, Part, Picks, SequencePart

NO_MORE = "(no more)"
_LONGEST_IN_A_MENU = 70
_NOT_FOR_A_MENU = re.compile(r"[<>&\\$]")


def boxes(part: NumericPart, fields: Sequence[str], writer: Writer) -> str:
    """One field for each cell, arranged as the answer is written."""
    if part.kind == "number":
        return f"<p>{fields[0]}</p>"
    if part.kind == "shape":
        return f"<p>{' × '.join(fields)}</p>"
    if part.kind == "vector" and not part.column_labels:
        return f"<p>( {' , '.join(fields)} )</p>"
    header, rows = [writer.inline(label) for label in part.column_labels], part.rows(fields)
    if part.row_labels:
        header = ["", *header] if header else []
        rows = [[writer.inline(label), *row] for label, row in zip(part.row_labels, rows)]
    return writer.table(header, rows)


def of_fixed_length(part: Part) -> Part:
    """Where the length is part of the answer, the number of menus must not give it away."""
    if not isinstance(part, SequencePart) or not part.any_length:
        return part
    length = max(len(part.items), len(part.key) + part.repeats, *(len(each.answer) for each in part.mistakes))

    def padded(picks: Picks) -> Picks:
        return picks + (len(part.items),) * (length - len(picks))

    return replace(
        part,
        prompt=f"{part.prompt} Fill any places left over with “{NO_MORE}”.",
        items=(*part.items, NO_MORE),
        key=padded(part.key),
        mistakes=tuple(Mistake(padded(each.answer), each.diagnoses) for each in part.mistakes),
        any_length=False,
    )


def menu(part: SequencePart) -> list[str]:
    """A menu holds plain text. Items that need more are listed above it, and the menu offers their letters."""
    texts = [one_line(plain_text(item)) for item in part.items]
    awkward = any(len(text) > _LONGEST_IN_A_MENU or _NOT_FOR_A_MENU.search(text) for text in texts)
    formulas = part.listed and any("$" in item for item in part.items)
    return letters(part) if awkward or formulas or len({text.lower() for text in texts}) < len(texts) else texts


def letters(part: SequencePart) -> list[str]:
    return [LETTERS[index % 26] * (1 + index // 26) for index in range(len(part.items))]


def legend(part: SequencePart, labels: Sequence[str], writer: Writer) -> str:
    """What the letters stand for, if `labels` are letters."""
    return lettered(labels, part.items, writer) if labels == letters(part) != list(part.items) else ""


def lettered(labels: Sequence[str], texts: Sequence[str], writer: Writer) -> str:
    lines = [f"<strong>{label}</strong>\u2002{writer.inline(text)}" for label, text in zip(labels, texts)]
    return f"<p>{'<br/>'.join(lines)}</p>"


def menus(part: SequencePart, labels: Sequence[str], fields: Sequence[str], writer: Writer) -> str:
    """One field for each position or stem."""
    if part.stems:
        area = writer.table((), [(writer.inline(stem), field) for stem, field in zip(part.stems, fields)])
    elif part.listed:
        area = f"<p>{'<br/>'.join(f'{place}. {field}' for place, field in enumerate(fields, 1))}</p>"
    else:
        area = f"<p>{' → '.join(fields)}</p>"
    return legend(part, labels, writer) + area


def option_feedback(part: ChoicePart, index: int) -> str:
    """Markdown for the student who picks this option."""
    diagnoses = [each.diagnosis for each in part.mistakes if each.answer == (index,) and part.kind == "choice"]
    return " ".join([*part.reasons[index : index + 1], *diagnoses]).strip()


def slack(part: NumericPart, cell: int, value: Decimal) -> Decimal:
    """How near to a named mistake's value an answer must be to get its diagnosis."""
    return max(part.tolerance[cell], last_place(value)) if part.precision else part.tolerance[cell]


def float_safe(key: Decimal, tolerance: Decimal) -> Decimal:
    """A hair more, for systems that subtract in binary, where 0.07 − 0.01 is above 0.06 and the edge would fail."""
    if not tolerance:
        return tolerance
    return tolerance + max(last_place(key).scaleb(-6), Decimal(1).scaleb(key.adjusted() - 13))


def shares(points: Decimal, count: int) -> list[Decimal]:
    """Equal shares in six decimals, of which the last makes the sum exact."""
    share = (points / count).quantize(Decimal("1e-6")).normalize()
    return [*[share] * (count - 1), points - share * (count - 1)]
