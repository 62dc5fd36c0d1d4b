"""report, feedback, gradebook"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from quizgen.cli import options
from quizgen.cli.console import print_json, printing, warn

if TYPE_CHECKING:
    from quizgen import Made

Out = Annotated[
    Path | None, Option(metavar="DIR", help="The files go to its keys/.  [default: the one named after the quiz]")
]
_MOST_LISTED = 8


def report(
    code: options.Code,
    formats: Annotated[
        list[str] | None, Option("--format", metavar="FORMAT", help="html or pdf.  [default: both]")
    ] = None,
    out: Out = None,
    as_json: options.Json = False,
    db: options.Db = None,
    templates: options.UnusedTemplates = None,
) -> None:
    """Report on the scores, the questions and the common mistakes.

    \b
    Examples:
      quizgen report CODE
      quizgen report CODE --format html --json
    """
    from msgspec import to_builtins

    from quizgen.export.text import plain_text
    from quizgen.jobs import results

    made = results.report(code, formats or ("html", "pdf"), out=out, db=db)
    figures = made.statistics
    _show(made, as_json, statistics=to_builtins(figures))
    if not as_json:
        print(f"Mean {figures.mean:.1f} of {figures.out_of:g}, median {figures.median:.1f}.")
        lines = [
            f"Question {each.question}, {each.share:.0%} of the class: {each.diagnosis}"
            for each in figures.mistakes[:3]
        ]
        lines += [f"Question {each.number}. {flag}" for each in figures.questions for flag in each.flags]
        lines += [figures.versions_verdict] * any(each.harder for each in figures.versions)
        for line in lines:
            print(plain_text(line))


def feedback(
    code: options.Code,
    student: Annotated[str | None, Option(metavar="ID", help="Only this student, by id or name.")] = None,
    formats: Annotated[
        list[str] | None, Option("--format", metavar="FORMAT", help="pdf or html. May be repeated.  [default: pdf]")
    ] = None,
    out: Out = None,
    as_json: options.Json = False,
    db: options.Db = None,
    workers: options.Workers = None,
    templates: options.UnusedTemplates = None,
) -> None:
    """Write each student's marks, mistakes and worked solutions.

    \b
    Examples:
      quizgen feedback CODE
      quizgen feedback CODE --student 00417 --format html
    """
    with printing(workers, formats) as (printer, progress):
        from quizgen.jobs import results

        made = results.feedback(
            code, formats or "pdf", student=student, out=out, db=db, printer=printer, progress=progress
        )
    _show(made, as_json)


def gradebook(
    code: options.Code,
    formats: Annotated[
        list[str] | None,
        Option(
            "--format",
            metavar="FORMAT",
            help="xlsx, canvas, moodle, blackboard or brightspace. May be repeated.  [default: xlsx]",
        ),
    ] = None,
    column: Annotated[
        str | None, Option(metavar="HEADING", help="The LMS's column to fill.  [default: the quiz's title]")
    ] = None,
    out: Out = None,
    as_json: options.Json = False,
    db: options.Db = None,
    templates: options.UnusedTemplates = None,
) -> None:
    """Write the scores for an LMS to import, or as a workbook.

    \b
    Examples:
      quizgen gradebook CODE
      quizgen gradebook CODE --format canvas --column "Midterm (4711)"
    """
    from quizgen.jobs import results

    _show(results.gradebook(code, formats or "xlsx", column=column, out=out, db=db), as_json)


def _show(made: "Made", as_json: bool, **more: object) -> None:
    warn(made.notices)
    names = list(map(str, made.files))
    if as_json:
        print_json({"code": made.code, "files": names, "notices": made.notices, **more})
    elif len(names) <= _MOST_LISTED:
        print("Wrote", *names, sep="\n  ")
    else:
        print("Wrote", names[0], f"… {len(names) - 2} more …", names[-1], sep="\n  ")
