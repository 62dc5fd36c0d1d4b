"""A student who sits an imported question with the paper's key in hand, and then with each named mistake."""

import re
from collections import defaultdict
from decimal import Decimal
from difflib import SequenceMatcher
from string import ascii_uppercase as LETTERS

import pytest

from tests.lms.readers import canvas, moodle, qti21, uploads
from tests.lms.readers.model import page, visible

READERS = {
    "moodle": moodle.read,
    "canvas": canvas.read,
    "qti21": qti21.read,
    "blackboard": uploads.blackboard,
    "brightspace": uploads.brightspace,
}
FORMATS = list(READERS)


def imported(made, format):
    return READERS[format]([path for path in made.files if path.name.startswith(format)])


def by_template(made, format):
    """Each imported question beside its stored item, found by the title as an instructor would find it."""
    found, papers = defaultdict(list), {paper.code: paper for paper in made.quiz.papers}
    for question in imported(made, format):
        number = re.search(r"(?:^|/|-)[Qq](\d+)[ -]", question.title or question.pool)[1]
        slot = made.quiz.slots[int(number) - 1]
        if question.title:
            item = papers[question.title[-10:-1]].find(slot.id)[1]
        else:  # Blackboard has no titles
            items = [item for paper in papers.values() for item in paper.items if item.slot == slot.id]
            item = [each for each in items if not has_figure(each.variant.question.body)][len(found[slot.template])]
        found[slot.template].append((question, item))
    return found


def has_figure(blocks):
    return any(hasattr(block, "svg") or has_figure(getattr(block, "blocks", ())) for block in blocks)


def words(text):
    return re.findall(r"[A-Za-z]{4,}", re.sub(r"\$\$.*?\$\$|\$.*?\$|```\w+", " ", text))


def shows(html, markdown):
    text = visible(html)
    return all(word in text for word in words(markdown))


def _width(part, fields):
    """How many of the next fields this part takes."""
    if part.kind in ("sequence", "matching"):
        if not part.any_length:
            return len(part.key)
        return next((index for index, field in enumerate(fields) if field != fields[0]), len(fields))
    return len(part.key) if fields[0].kind in ("number", "text") else 1


def _parts_asked(question, posed, format):
    parts = list(posed.parts)
    if format == "moodle":
        parts = [part for part in parts if part.kind != "written"] or parts[:1]
    elif format != "qti21" and not (question.fields[0].kind == "text" and _all_in_blanks(question, parts)):
        parts = [parts[posed.final]]
    fields = list(question.fields)
    for part in parts:
        width = _width(part, fields)
        yield part, fields[:width]
        del fields[:width]
    assert not fields


def _all_in_blanks(question, parts):
    numbers = all(hasattr(part, "tolerance") for part in parts)
    return numbers and len(question.fields) == sum(len(part.key) for part in parts)


def _numbers_in(html):
    text = " ".join(page(html).itertext()).replace("−", "-").replace("\u202f", "")
    return tuple(Decimal(number.replace(" ", "")) for number in re.findall(r"(?:- *)?\d+\.?\d*", text))


def _pick(field, part, index):
    """An item by its letter where the field takes letters, and otherwise by what it says."""
    shown = [visible(option) for option in field.options]
    if field.kind == "text":
        return LETTERS[index]
    if set(shown) == set(LETTERS[: len(shown)]) != set(part.items):
        return shown.index(LETTERS[index])
    wanted = re.sub(r"\\[a-z]+|[$*{}_^]", "", [*part.items, "(no more)"][index]).replace("-", "−")
    return max(range(len(shown)), key=lambda at: SequenceMatcher(None, wanted, shown[at].replace("-", "−")).ratio())


def response(part, fields, answer, scale=0):
    """What to enter for this answer, or None where it is not on offer."""
    if part.kind == "written":
        return [answer]
    if part.kind in ("choice", "choices"):
        assert all(shows(html, option) for html, option in zip(fields[0].options, part.options, strict=True))
        return [set(answer) if part.kind == "choices" else answer[0]]
    if part.kind in ("sequence", "matching"):
        padded = [*answer, *[len(part.items)] * (len(fields) - len(answer)) * part.any_length]
        return [_pick(field, part, at) for field, at in zip(fields, padded)] if len(padded) == len(fields) else None
    if fields[0].kind == "one":
        offered = [_numbers_in(option) for option in fields[0].options]
        return [offered.index(answer)] if answer in offered else None
    return [f"{cell.scaleb(scale):f}" for cell in answer]


def sit(question, item, format):
    posed = item.variant.question
    asked = list(_parts_asked(question, posed, format))
    power = re.search(r"Multiply your answer by \\\(10\^\{(\d+)\}", visible(question.stem))
    scale = int(power[1]) if power else 0
    keys = [response(part, fields, part.key, scale) for part, fields in asked]
    by_hand = sum(points for part, points in zip(posed.parts, item.part_points) if part.kind == "written")
    full = 0 if all(part.kind == "written" for part, _ in asked) else 1 - by_hand / item.points * (format == "qti21")

    def marked(index, entered):
        return question.mark([each for at, key in enumerate(keys) for each in (entered if at == index else key)])

    assert all(shows(question.stem, block) for block in posed.body if isinstance(block, str))
    assert all(shows(question.stem, part.prompt) for part, _ in asked)
    if format != "blackboard":
        assert all(shows(question.feedback, block) for block in posed.solution if isinstance(block, str))
    if not full:
        return
    right = pytest.approx(float(full), abs=1e-5)
    assert marked(0, keys[0])[0] == right
    for index, (part, fields) in enumerate(asked):
        for answer in _edges(part, 0) if fields[0].kind == "number" else ():
            assert marked(index, response(part, fields, answer, scale))[0] == right, f"{answer} is in the range"
        for answer in _just_outside(part) if fields[0].kind in ("number", "text") else ():
            assert marked(index, response(part, fields, answer, scale))[0] < full - Decimal("0.001"), answer
        for mistake in getattr(part, "mistakes", ()):
            if (entered := response(part, fields, mistake.answer, scale)) is not None:
                share, feedback = marked(index, entered)
                assert share < full - Decimal("0.001"), mistake
                assert format == "blackboard" or shows(feedback + question.feedback, mistake.diagnosis), mistake
        if part.kind == "choices" and len(part.key) < len(part.options):
            assert marked(index, [set(range(len(part.options)))])[0] < full - Decimal("0.001")


def _edges(part, beyond):
    return [
        tuple(key + side * (tolerance + beyond) for key, tolerance in zip(part.key, part.tolerance)) for side in (-1, 1)
    ]


def _just_outside(part):
    """One cell at a time, by a tenth of its last digit."""
    for cell in {0, len(part.key) - 1} if hasattr(part, "tolerance") else ():
        for edge in _edges(part, Decimal(1).scaleb(part.key[cell].as_tuple().exponent - 1)):
            yield (*part.key[:cell], edge[cell], *part.key[cell + 1 :])
