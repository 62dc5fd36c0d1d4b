"""The sheet to fill in. It holds the responses stored so far, and no key."""

from string import ascii_lowercase

from quizgen.export.results.grids import Cell, Grid, csv_bytes, xlsx_bytes
from quizgen.marking.marks import ClassMarks
from quizgen.marking.merging import places
from quizgen.marking.response_files import cell_for
from quizgen.quizzes.quiz import Paper, Student

_GUIDE = [
    ("For", "Type"),
    ("A number", "0.5 or 0,5 or 1/2 or 2e-3 or 2/sqrt(5)"),
    ("A shape", "14x14x32"),
    ("A vector", "1, -2, 3"),
    ("A grid, row by row", "1 2; 3 4"),
    ("One empty box in a grid or list", "1 2; _ 4"),
    ("Options", "B or A, C"),
    ("A sequence", "walk -> run"),
    ("The marks for a written answer", "3 or 3/4 or 3 pts"),
    ("Marks given by hand for any other part", "2 pts"),
    ("An answer that was left empty", "-"),
    ("Somebody who was absent", "Leave the row empty."),
    ("Several students on one version", "Copy its row, and give each their name or id."),
]


def _rows(marks: ClassMarks) -> list[list[Cell]]:
    lines: list[tuple[Paper, Student | None, dict[str, str]]] = [
        (
            each.paper,
            each.student,
            {part.label: cell_for(part.part, part.entry) if part.entry else "" for part in each.parts},
        )
        for each in marks.papers
    ]
    lines += [(paper, paper.student, dict.fromkeys(places(paper), "")) for paper in marks.absent]
    lines.sort(key=lambda line: line[0].version)
    # Shuffled papers have their parts under other numbers, so a label may be on some papers only.
    labels = sorted(
        {label for _, _, cells in lines for label in cells},
        key=lambda label: (int(label.rstrip(ascii_lowercase)), label),
    )
    rows: list[list[Cell]] = [["paper", "name", "id", *labels]]
    for paper, student, cells in lines:
        rows.append(
            [paper.code, student.name if student else "", student.id if student else "", *map(cells.get, labels)]
        )
    return rows


def responses_sheet(marks: ClassMarks, format: str) -> bytes:
    rows = _rows(marks)
    if format == "csv":
        return csv_bytes(rows)
    return xlsx_bytes(
        [Grid("Responses", rows, frozen=3, to_fill=True), Grid("How to type", _GUIDE)], marks.quiz.created
    )
