"""make, export"""

from typing import Annotated, Literal

from typer import Option

import quizgen
from quizgen.cli import options
from quizgen.cli.console import printing, report


def make(
    topic: options.Topics = None,
    template: options.TemplateIds = None,
    blueprint: options.BlueprintFile = None,
    n: Annotated[
        int | None, Option("--n", metavar="N", help="Questions on a paper.  [default: 10, or one per template]")
    ] = None,
    versions: Annotated[int | None, Option(metavar="V", help="Papers with different numbers.  [default: 1]")] = None,
    seed: options.Seed = None,
    difficulty: options.Level = None,
    style: options.Style = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The title on the paper.")] = None,
    paper: Annotated[Literal["a4", "letter"] | None, Option(case_sensitive=False, help="[default: a4]")] = None,
    calculator: options.Calculator = None,
    worksheet: Annotated[bool, Option("--worksheet", help="An exercise sheet, with a solutions handout.")] = False,
    avoid: options.Avoid = None,
    formats: options.Formats = None,
    solutions: options.Solutions = None,
    out: options.Out = None,
    as_json: options.Json = False,
    db: options.Db = None,
    templates: options.Templates = None,
    workers: options.Workers = None,
) -> None:
    """Make a quiz and its key, and store them.

    \b
    Examples:
      quizgen make --topic cnn-size --n 20
      quizgen make --topic cnn-size --topic cnn-params --versions 4 --style choice --paper letter
      quizgen make --template cnn-size/network --n 5 --worksheet --format html --out week3
    """
    with printing(workers, formats) as (printer, progress):
        made = quizgen.make(
            topic or (),
            template=template or (),
            blueprint=blueprint,
            n=n,
            versions=versions,
            seed=seed,
            difficulty=difficulty,
            style=style,
            title=title,
            paper=paper,
            calculator=calculator,
            worksheet=worksheet,
            avoid=avoid or (),
            formats=formats or "pdf",
            solutions=solutions,
            out=out,
            db=db,
            templates=templates or (),
            printer=printer,
            progress=progress,
        )
    report(made, as_json)


def export(
    code: options.Code,
    formats: options.Formats = None,
    solutions: options.Solutions = None,
    out: options.Out = None,
    as_json: options.Json = False,
    db: options.Db = None,
    workers: options.Workers = None,
    templates: options.UnusedTemplates = None,
) -> None:
    """Reprint a stored quiz or one paper, or convert it.

    \b
    Examples:
      quizgen export CODE
      quizgen export CODE --format html --format json --out reprint
    """
    with printing(workers, formats) as (printer, progress):
        made = quizgen.export_quiz(
            code, formats or "pdf", out=out, solutions=solutions, db=db, printer=printer, progress=progress
        )
    report(made, as_json)


COMMANDS = (make, export)
