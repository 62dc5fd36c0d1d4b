"""The boxes that answers are written in. They depend on a part's form and never on its key's value."""

from collections.abc import Sequence

from quizgen.export.pages.content import Medium
from quizgen.questions.posed import NumericPart, Part, SequencePart, WrittenPart

_MOST_IN_A_ROW = 8


def answer_boxes(parts: Sequence[tuple[str, Part]], medium: Medium, word: str) -> list[str]:
    """All the boxes of one question, each with its part's label, as blocks that a page may end between."""
    blocks, run = list[str](), list[str]()
    for label, part in parts:
        name = label if len(parts) > 1 else word
        if isinstance(part, WrittenPart):
            *lines, last = [name * (len(parts) > 1), *[""] * (part.lines - 1)]
            blocks += [*_strip(run), *(f"<p class=writing>{line}</p>" for line in lines)]
            blocks.append(f"<p class='writing last'>{last}</p>")
            run = []
        else:
            run.append(f"<span class=answer>{name}\u00a0\u00a0{_boxes(part, medium)}</span>")
    return blocks + _strip(run)


def _strip(answers: list[str]) -> list[str]:
    return [f"<div class=answers>{' '.join(answers)}</div>"] * bool(answers)


def _box(size: str) -> str:
    return f"<span class='box {size}'></span>"


def _boxes(part: Part, medium: Medium) -> str:
    if isinstance(part, SequencePart):
        if part.kind == "matching":
            return "\u2003".join(f"{number}\u00a0{_box('letter')}" for number in range(1, len(part.key) + 1))
        if part.any_length or len(part.key) > _MOST_IN_A_ROW:
            return _box("wide")
        return " →\u00a0".join(
            [_box("letter" if part.listed else "value" if len(part.key) < 5 else "size")] * len(part.key)
        )
    if not isinstance(part, NumericPart):
        return _box("letter" if part.kind == "choice" else "value")
    if part.kind == "number":
        return _box("value")
    if part.kind == "shape":
        return "\u202f×\u202f".join([_box("size")] * len(part.key))
    return _grid(part, medium)


def _grid(part: NumericPart, medium: Medium) -> str:
    """A long vector goes on in further rows, each under its own labels."""
    most = _MOST_IN_A_ROW // 2 if medium.large else _MOST_IN_A_ROW
    across = min(part.columns, most) if part.kind == "vector" else part.columns
    corner, rows = "<td class=name></td>" * bool(part.row_labels), ""
    for row, start in enumerate(range(0, len(part.key), across)):
        if labels := part.column_labels[start : start + across]:
            rows += f"<tr>{corner}{''.join(f'<th>{medium.inline(label)}</th>' for label in labels)}</tr>"
        name = "".join(f"<th class=name>{medium.inline(label)}</th>" for label in part.row_labels[row : row + 1])
        rows += f"<tr>{name}{'<td></td>' * min(across, len(part.key) - start)}</tr>"
    if not (part.column_labels or corner):
        roomy = bool(part.precision) and part.columns <= 6
        return f"<table class='grid{' roomy' * roomy}'>{rows}</table>"
    # Labels may differ between versions, and must not move the boxes.
    width = min((5.2 if part.column_labels else 4) * across + 5 * bool(corner), medium.width)
    return f"<table class='grid labelled' style='width:{width:.1f}em'>{rows}</table>"
