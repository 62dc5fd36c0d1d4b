"""responses, mark"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from quizgen.cli import options
from quizgen.cli.console import print_json, warn

if TYPE_CHECKING:
    from quizgen.marking.marks import ClassMarks, PaperMarks, Problem
    from quizgen.quizzes.quiz import Student


def responses(
    code: options.Code,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="An .xlsx or .csv file.  [default: responses-CODE.xlsx]")
    ] = None,
    as_json: options.Json = False,
    db: options.Db = None,
    templates: options.UnusedTemplates = None,
) -> None:
    """Write a sheet to type the students' answers in.

    \b
    Examples:
      quizgen responses CODE
      quizgen responses CODE --out responses.csv
    """
    from quizgen.jobs import results

    path = results.responses(code, out, db=db)
    print_json({"files": [str(path)]}) if as_json else print(
        f"Wrote {path}\nFill it in, then: quizgen mark {code} {path}"
    )


def mark(
    code: options.Code,
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="A filled-in sheet. Without one, the stored marks are shown.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Where the file disagrees with what is stored, take the file.")
    ] = False,
    as_json: options.Json = False,
    db: options.Db = None,
    templates: options.Templates = None,
) -> None:
    """Mark a sheet of answers, and list what needs a person.

    \b
    Examples:
      quizgen mark CODE responses.csv
      quizgen mark CODE responses.csv --replace
      quizgen mark CODE
    """
    from quizgen.jobs import marking

    if file is None:
        marked = marking.Marked(marking.marks(code, db=db), 0, [])
    else:
        marked = marking.mark(code, file, replace=replace, db=db, templates=templates or ())
    marks, problems = marked.marks, marked.marks.problems
    notices = marked.notices + marks.unentered()
    warn(notices)
    if as_json:
        from msgspec.structs import asdict

        warn(_problem_lines(problems))
        print_json(
            {
                "papers": list(map(_described, marks.papers)),
                "absent": [paper.code for paper in marks.absent],
                "problems": [asdict(each) | {"student": person(each.student)} for each in problems],
                "changed": marked.changed,
                "notices": notices,
            }
        )
        return
    print(_scores(marks))
    if problems:
        print("\nFor a person to look at:", *_problem_lines(problems), sep="\n  ")
        print("Correct the cell, or type the points that it earns (2 pts), and mark the file again.")
    if any(each.kind == "conflict" for each in problems):
        print("To settle a conflict, mark the file that is right with --replace.")
    stored = f" Entries stored or changed: {marked.changed}." * (file is not None)
    waiting = sum(bool(each.waiting) for each in marks.papers)
    print(
        f"\n{len(marks.papers) - waiting} marked, {waiting} waiting for a person, {len(marks.absent)} absent.{stored}"
    )


def person(student: "Student | None") -> dict[str, str] | None:
    return {"id": student.id, "name": student.name} if student else None


def _described(marks: "PaperMarks") -> dict[str, object]:
    parts = [
        {
            "label": part.label,
            "status": part.status,
            "points": part.points,
            "out_of": part.out_of,
            "diagnoses": part.diagnoses,
        }
        for part in marks.parts
    ]
    totals = {"score": marks.score, "out_of": marks.out_of, "waiting": marks.waiting}
    return {"code": marks.code, "student": person(marks.student), **totals, "parts": parts}


def _scores(marks: "ClassMarks") -> str:
    from quizgen.export.text import columns

    rows = []
    for each in marks.papers:
        followed = ", ".join(part.label for part in each.parts if part.status == "followed")
        remarks = [f"{each.waiting} waiting"] * bool(each.waiting) + [f"follow-through in {followed}"] * bool(followed)
        rows.append((each.paper, each.student, f"{each.score} of {each.out_of}", "; ".join(remarks)))
    rows += [(paper, paper.student, "absent", "") for paper in marks.absent]
    rows.sort(key=lambda row: row[0].version)
    lines = [(paper.code, student.name if student else "", score, remark) for paper, student, score, remark in rows]
    return columns([("Paper", "Student", "Score", ""), *lines], indent="")


def _problem_lines(problems: list["Problem"]) -> list[str]:
    """A written answer that nobody has typed has no cell to point to, so those are counted by part."""
    from collections import defaultdict

    untyped, lines = defaultdict(list), []
    for each in problems:
        if each.kind == "written" and not each.answer:
            untyped[each.label].append(each.paper)
        else:
            lines.append(f"{each.where}: {'Conflict: ' * (each.kind == 'conflict')}{each.message}")
    for label, codes in untyped.items():
        papers = ", ".join(codes) if len(codes) <= 4 else f"{len(codes)} papers"
        lines.append(f"Column {label}: a written answer waits for its points on {papers}.")
    return lines
