"""Brightspace's question CSV. It has no numeric type, so numbers are asked as multiple choice."""

import csv
from collections.abc import Iterator
from functools import partial
from io import StringIO

from msgspec.structs import replace

from quizgen.export.interface import File, Run
from quizgen.export.lms import fields, formulas, wording
from quizgen.export.lms.changes import NO_INSTRUCTIONS, CannotCarry, Conversion, Note
from quizgen.export.lms.narrowing import Narrower, Room
from quizgen.export.lms.package import Package
from quizgen.export.lms.pictures import Pictures, figures_in
from quizgen.export.lms.pools import Entry, Ids, file_stem, one_line, pools_of
from quizgen.export.lms.writer import COMPACT, Writer
from quizgen.export.text import plain_text
from quizgen.questions.posed import ChoicePart, SequencePart, WrittenPart
from quizgen.quizzes.quiz import Quiz

COLUMNS = 5
_ROOM = Room(number=False, blanks=0)
_FOLDER = "quizgen-figures/"
Rows = Iterator[list[str]]


def files(quiz: Quiz, run: Run) -> Iterator[File]:
    pools = pools_of(quiz, run)
    conversion, stem = Conversion("Brightspace", quiz, run, pools), file_stem("brightspace", quiz, run)
    questions, text = _Questions(), StringIO()
    table = csv.writer(text)
    for pool in pools:
        for rows in conversion.each(pool, partial(questions.rows, Narrower(pool, _ROOM))):
            table.writerows(row + [""] * (COLUMNS - len(row)) for row in [*rows, []])
    conversion.finish()
    if quiz.form.instructions:
        conversion.tell(NO_INSTRUCTIONS)
    yield File(f"{stem}.csv", text.getvalue().encode())
    if figures := questions.pictures.take(run):
        package = Package()
        package.files(_FOLDER, figures)
        conversion.tell(
            "The CSV cannot hold figures. Before importing it, unzip the figures in the course's Manage Files."
        )
        yield File(f"{stem}-figures.zip", package.content())


class _Questions:
    """Every cell of an instructor's text starts with a tag or a label, and so never like a spreadsheet formula."""

    def __init__(self) -> None:
        self.pictures, self._ids = Pictures(_FOLDER), Ids()
        self._writer = Writer(formulas.mathml, COMPACT)

    def rows(self, narrower: Narrower, entry: Entry, note: Note) -> list[list[str]]:
        figures = figures_in(entry.body)
        if len(figures) > 1:
            raise CannotCarry("it shows several figures, and the CSV has a place for one.")
        if figures_in(entry.solution):
            note("Feedback cannot show a figure, so the solution has its description.")
        entry = narrower.fitted(entry, note)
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
        return [
            ["NewQuestion", type],
            ["ID", self._ids.of(entry)],
            ["Title", entry.title],
            ["QuestionText", _cell(wording.stem(entry, self._writer, lambda _: area)), "HTML"],
            ["Points", f"{entry.points:f}"],
            *(["Image", self.pictures.source(figure)] for figure in figures),
            *answers,
            ["Feedback", _cell(wording.feedback(entry, self._writer)), "HTML"],
        ]

    def _options(self, part: ChoicePart, note: Note) -> Rows:
        if part.kind == "choices":
            note("Choose-all-that-apply earns a share for each box rightly ticked or left empty, unlike on paper.")
            yield ["Scoring", "RightAnswers"]
        for index, option in enumerate(part.options):
            weight = "0" if index not in part.key else "100" if part.kind == "choice" else "1"
            why = plain_text(fields.option_feedback(part, index))
            yield [
                "Option",
                weight,
                _cell(self._writer.inline(option)),
                "HTML",
                f"Note: {one_line(why)}" if why else "",
            ]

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
