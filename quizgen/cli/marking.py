"""responses, mark"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from quizgen.cli import options
from quizgen.cli.console import print_json, warn

if TYPE_CHECKING:
    from quizgen.jobs.marking import Summary
    from quizgen.marking.marks import Tally
    from quizgen.quizzes.quiz import Paper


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
    if as_json:
        print_json({"files": [str(path)]})
    else:
        print(f"Wrote {path}\nFill it in, then: quizgen mark {code} {path}")


def mark(
    code: options.Code,
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="A filled-in sheet. Without one, the stored marks are shown.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Where the file disagrees with what is stored, take the file.")
    ] = False,
    every: Annotated[bool, Option("--all", help="List every answer that waits, and not a few of each cause.")] = False,
    as_json: options.Json = False,
    db: options.Db = None,
    templates: options.Templates = None,
    workers: options.Workers = None,
) -> None:
    """Mark a sheet of answers, and list what needs a person.

    \b
    Examples:
      quizgen mark CODE responses.csv
      quizgen mark CODE responses.csv --replace
      quizgen mark CODE
    """
    from msgspec.structs import asdict

    from quizgen.cli.waiting import waiting_lines
    from quizgen.export.formats.json import person
    from quizgen.export.printer import Printer, cores
    from quizgen.jobs import marking

    if file is None:
        summary, changed, notices = marking.stored_summary(code, db), 0, []
    else:
        printer = Printer(workers or cores())
        marked = marking.mark(code, file, replace=replace, db=db, templates=templates or (), printer=printer)
        summary, changed, notices = marked.summary(), marked.changed, marked.notices
    papers, notices = summary.papers, notices + summary.notices
    problems = [problem for each in papers for problem in each.problems]
    lines = waiting_lines(problems, str(file) if file else None, every=every)
    warn(notices)
    if as_json:
        warn(["\n  ".join(["For a person to look at:", *lines])] * bool(lines))
        described = [
            {"code": each.code, "student": person(each.student), "score": each.score, "out_of": each.out_of}
            | {"waiting": each.waiting, "parts": list(map(asdict, each.parts))}
            for each in papers
        ]
        print_json(
            {
                "papers": described,
                "absent": [paper.code for paper in summary.absent],
                "problems": [asdict(each) | {"student": person(each.student)} for each in problems],
                "changed": changed,
                "notices": notices,
            }
        )
        return
    print(_scores(summary))
    if problems:
        print("\nFor a person to look at:", *lines, sep="\n  ")
        print("Correct the cell, or type the points that it earns (2 pts), and mark the file again.")
    if any(each.kind == "conflict" for each in problems):
        print("To settle a conflict, mark the file that is right with --replace.")
    stored = f" Entries stored or changed: {changed}." * (file is not None)
    waiting = sum(bool(each.waiting) for each in papers)
    print(f"\n{len(papers) - waiting} marked, {waiting} waiting for a person, {len(summary.absent)} absent.{stored}")


def _scores(summary: "Summary") -> str:
    from quizgen.export.text import columns

    rows: list[tuple[Tally | Paper, str, str]] = [(paper, "absent", "") for paper in summary.absent]
    for each in summary.papers:
        followed = ", ".join(part.label for part in each.parts if part.status == "followed")
        remarks = [f"{each.waiting} waiting"] * bool(each.waiting) + [f"follow-through in {followed}"] * bool(followed)
        rows.append((each, f"{each.score} of {each.out_of}", "; ".join(remarks)))
    rows.sort(key=lambda row: row[0].version)
    lines = [(paper.code, paper.student.name if paper.student else "", score, remark) for paper, score, remark in rows]
    return columns([("Paper", "Student", "Score", ""), *lines], indent="")
