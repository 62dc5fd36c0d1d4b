"""The marks as a plain workbook: the scores by question, every answer, and the corrections."""

from quizgen.export.results.grids import Cell, Grid, Rows
from quizgen.marking.marks import ClassMarks
from quizgen.quizzes.quiz import Student


def workbook(marks: ClassMarks) -> list[Grid]:
    slots = marks.quiz.slots
    lines: list[tuple[int, list[Cell]]] = []
    answers: Rows = [["Paper", "Name", "ID", "Question", "Part as printed", "Response", "Status", "Points", "Out of"]]
    numbers = {slot.id: number for number, slot in enumerate(slots, 1)}
    for each in marks.papers:
        by_slot = {question.item.slot: question for question in each.questions}
        points: list[Cell] = ["" if by_slot[slot.id].waiting else by_slot[slot.id].points for slot in slots]
        total: list[Cell] = (
            ["", each.out_of, f"{each.waiting} waiting"] if each.waiting else [each.score, each.out_of, "marked"]
        )
        person = _person(each.code, each.student)
        lines.append((each.paper.version, [*person, *total, *points]))
        answers += [
            [
                *person[:3],
                numbers[question.item.slot],
                part.label,
                part.entry.text if part.entry else "",
                part.status,
                "" if part.waiting else part.points,
                part.out_of,
            ]
            for question in each.questions
            for part in question.parts
        ]
    lines += [
        (paper.version, [*_person(paper.code, paper.student), "", "", "absent", *[""] * len(slots)])
        for paper in marks.absent
    ]
    header: list[Cell] = [
        "Paper",
        "Name",
        "ID",
        "Username",
        "Email",
        "Score",
        "Out of",
        "Status",
        *(f"Q{number}" for number in numbers.values()),
    ]
    log: Rows = [["No.", "When (UTC)", "What", "Why"]]
    log += [[each.number, each.created, each.summary, each.reason] for each in marks.corrections]
    grids = [
        Grid("Marks", [header, *(row for _, row in sorted(lines, key=lambda line: line[0]))], frozen=3),
        Grid("Answers", answers),
    ]
    return grids + [Grid("Corrections", log)] * bool(marks.corrections)


def _person(code: str, student: Student | None) -> list[Cell]:
    student = student or Student("")
    return [
        code,
        student.name,
        student.id,
        student.identifiers.get("username", ""),
        student.identifiers.get("email", ""),
    ]
