"""Blackboard's tab-separated upload. It has no titles and no groups, so each pool of variants is a file."""

from collections.abc import Iterator, Sequence
from functools import partial

from quizgen.export.interface import File, Run
from quizgen.export.lms import fields, formulas, wording
from quizgen.export.lms.blanks import WHOLE_NUMBERS, bracketed
from quizgen.export.lms.converting import CannotCarry, Note, converted, note_instructions
from quizgen.export.lms.narrowing import Room, is_one_number, narrowed
from quizgen.export.lms.pictures import figures_in
from quizgen.export.lms.pools import Entry, Pool, file_stem, pools_of
from quizgen.export.lms.writer import INLINE, Writer
from quizgen.export.names import slug
from quizgen.questions.posed import ChoicePart, NumericPart, SequencePart, WrittenPart
from quizgen.quizzes.quiz import Quiz

MOST_LINES = 250
MOST_BLANKS = 10
_ROOM = Room(number=True, blanks=MOST_BLANKS)
_LETTERS = "<p><small>Type one letter in each blank.</small></p>"


def files(quiz: Quiz, run: Run) -> Iterator[File]:
    stem = file_stem("blackboard", quiz, run)
    writer = Writer(lambda *formula: _without_brackets(formulas.mathml(*formula)), INLINE, guard=_without_brackets)
    uploads: dict[str, list[bytes]] = {}
    pooled = len(quiz.papers) > 1 and run.whole_class
    for pool, lines in converted("Blackboard", quiz, run, pools_of(quiz, run), partial(_line, writer)):
        uploads.setdefault(f"{stem}-{slug(pool.name, 'pool')}" if pooled else stem, []).extend(lines)
    run.notices.append(
        "Blackboard: The upload has no place for marks, titles, feedback or solutions. Set marks and part marks in the test."
    )
    note_instructions("Blackboard", quiz, run)
    for name, upload in uploads.items():
        for number, start in enumerate(range(0, len(upload), MOST_LINES), 1):
            part = f"-part-{number}" * (len(upload) > MOST_LINES)
            yield File(f"{name}{part}.txt", b"\r\n".join(upload[start : start + MOST_LINES]))


def _without_brackets(html: str) -> str:
    """Anything in square brackets would become a blank."""
    return html.replace("[", "&#91;").replace("]", "&#93;")


def _line(writer: Writer, pool: Pool, entry: Entry, note: Note) -> bytes:
    """In ASCII, with entities for the rest, because the upload does not say which encoding it reads."""
    if figures_in(entry.body):
        raise CannotCarry("it shows a figure, and the upload has no place for one.")
    cells = _cells(narrowed(entry, pool, _ROOM, note), writer)
    line = "\t".join(cell.replace("\t", "&#9;").replace("\r", "").replace("\n", "&#10;") for cell in cells)
    return line.encode("ascii", "xmlcharrefreplace")


def _cells(entry: Entry, writer: Writer) -> Sequence[str]:
    def html(text: str) -> str:
        return f"<span>{writer.inline(text)}</span>"  # and so no cell starts like a spreadsheet formula

    part = entry.parts[-1].part
    if isinstance(part, WrittenPart):
        return ["ESS", wording.stem(entry, writer), html(" ".join([part.key, *(f"• {line}" for line in part.rubric)]))]
    if isinstance(part, ChoicePart):
        verdicts = ["correct" if index in part.key else "incorrect" for index in range(len(part.options))]
        options = [cell for pair in zip(map(html, part.options), verdicts) for cell in pair]
        return ["MC" if part.kind == "choice" else "MA", wording.stem(entry, writer), *options]
    if isinstance(part, NumericPart) and is_one_number(entry):
        tolerance = fields.float_safe(part.key[0], part.tolerance[0])
        return ["NUM", wording.stem(entry, writer) + wording.DECIMALS, f"{part.key[0]:f}", f"{tolerance:f}"]
    # Blackboard marks a matching wrongly unless it is one to one.
    if isinstance(part, SequencePart) and part.stems and sorted(part.key) == list(range(len(part.items))):
        pairs = [html(text) for left, pick in zip(part.stems, part.key) for text in (left, part.items[pick])]
        return ["MAT", wording.stem(entry, writer), *pairs]
    stem, blanks = bracketed(entry, writer, fields.letters)
    if len(blanks) > MOST_BLANKS:
        raise CannotCarry(f"it needs more than {MOST_BLANKS} blanks.")
    typed = isinstance(part, NumericPart)
    cells = ["FIB_PLUS", stem + (WHOLE_NUMBERS if typed else _LETTERS)]
    for blank in blanks:
        cells += [blank.name, *(filter(str.isascii, blank.labels) if typed else [blank.labels[blank.right]]), ""]
    return cells[:-1]
