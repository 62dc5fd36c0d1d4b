"""Brightspace's question CSV. It has no numeric type, so numbers are asked as multiple choice."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from msgspec.structs import replace

from quizgen.export.interface import File, Run
from quizgen.export.lms import fields, formulas, wording
from quizgen.export.lms.converting import CannotCarry, Note, converted, note_instructions
from quizgen.export.lms.narrowing import Room, narrowed
from quizgen.export.lms.package import Package
from quizgen.export.lms.pictures import figures_in, file_name, pictures
from quizgen.export.lms.pools import Entry, Pool, file_stem, pools_of
from quizgen.export.lms.strings import one_line
from quizgen.export.lms.writer import INLINE, Writer
from quizgen.export.text import plain_text
from quizgen.questions.posed import ChoicePart, SequencePart, WrittenPart
from quizgen.quizzes.quiz import Quiz

COLUMNS = 5
_ROOM = Room(number=False, blanks=0)
_FOLDER = "quizgen-figures/"
_NOT_PLAIN = re.compile(r"[<&\r\n]|^[\s=+@-]")
Rows = Iterator[list[str]]


def files(quiz: Quiz, run: Run) -> Iterator[File]:
    stem, text, package = file_stem("brightspace", quiz, run), StringIO(), Package()
    table = csv.writer(text)
    for _, made in converted("Brightspace", quiz, run, pools_of(quiz, run), _Questions().question):
        for rows, figures in made:
            table.writerows(row + [""] * (COLUMNS - len(row)) for row in [*rows, []])
            package.files(_FOLDER, figures)
    note_instructions("Brightspace", quiz, run)
    yield File(f"{stem}.csv", text.getvalue().encode())
    if package.names:
        run.notices.append("Brightspace: The CSV cannot hold figures. First unzip them in the course's Manage Files.")
        yield File(f"{stem}-figures.zip", package.content())


class _Questions:
    """Text that starts like a spreadsheet formula gets a tag or a label in front of it."""

    def __init__(self) -> None:
        self._writer = Writer(formulas.mathml, INLINE)

    def question(self, pool: Pool, entry: Entry, note: Note) -> tuple[list[list[str]], dict[str, bytes]]:
        figures = figures_in(entry.body)
        if len(figures) > 1:
            raise CannotCarry("it shows several figures, and the CSV has a place for one.")
        if figures_in(entry.solution):
            note("Feedback cannot show a figure, so the solution has its description.")
        entry = narrowed(entry, pool, _ROOM, note)
        part, area = entry.parts[-1].part, ""
        if isinstance(part, ChoicePart):
            type, answers = "MC" if part.kind == "choice" else "MS", self._options(part, note)
        elif isinstance(part, SequencePart):
            type, answers = "M", _matches(part)
            area = self._sides(part)
        else:
            assert isinstance(part, WrittenPart)
            key = wording.feedback(replace(entry, solution=()), self._writer)
            type, answers = "WR", iter([["AnswerKey", _cell(key), "HTML"]])
        rows = [
            ["NewQuestion", type],
            ["ID", entry.id],
            ["Title", entry.title],
            ["QuestionText", _cell(wording.stem(entry, self._writer, lambda _: area)), "HTML"],
            ["Points", f"{entry.points:f}"],
            *(["Image", _FOLDER + file_name(figure)] for figure in figures),
            *answers,
            ["Feedback", _cell(wording.feedback(entry, self._writer)), "HTML"],
        ]
        return rows, pictures(figures)

    def _options(self, part: ChoicePart, note: Note) -> Rows:
        if part.kind == "choices":
            note("Choose-all-that-apply earns a share for each box rightly ticked or left empty, unlike on paper.")
            yield ["Scoring", "RightAnswers"]
        options = [self._writer.inline(option) for option in part.options]
        plain = not any(_NOT_PLAIN.search(option) for option in options)
        for index, option in enumerate(options):
            weight = "0" if index not in part.key else "100" if part.kind == "choice" else "1"
            # This column has no flag to say whether it is HTML, so it holds nothing that could be read as a tag.
            why = one_line(plain_text(fields.option_feedback(part, index))).replace("<", "＜")
            yield ["Option", weight, *([option, ""] if plain else [_cell(option), "HTML"]), why and f"Note: {why}"]

    def _sides(self, part: SequencePart) -> str:
        """The rows of a matching hold plain text, so its sides are written out in the question and named in the rows."""
        numbers = [f"Item {number}" for number in range(1, len(part.stems) + 1)]
        stems = fields.lettered(numbers, part.stems, self._writer) if part.stems else ""
        return stems + fields.lettered(fields.letters(part), part.items, self._writer)


def _matches(part: SequencePart) -> Rows:
    yield ["Scoring", "EquallyWeighted"]
    for number, letter in enumerate(fields.letters(part), 1):
        yield ["Choice", str(number), letter]
    for place, pick in enumerate(part.key, 1):
        yield ["Match", str(pick + 1), f"{'Item' if part.stems else 'Position'} {place}"]


def _cell(html: str) -> str:
    return "<div>" + html.replace("\r", "").replace("\n", "&#10;") + "</div>"
