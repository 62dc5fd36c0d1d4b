"""bank"""

from typing import Annotated

from typer import Option

import quizgen
from quizgen.cli import options
from quizgen.cli.console import printing, report

LmsFormats = Annotated[
    list[str] | None,
    Option(
        "--format",
        metavar="FORMAT",
        help="moodle, canvas, qti21, blackboard, brightspace or json. May be repeated.  [default: moodle]",
    ),
]


def bank(
    topic: options.Topics = None,
    template: options.TemplateIds = None,
    blueprint: options.BlueprintFile = None,
    variants: Annotated[
        int, Option(metavar="N", help="Variants of each template, or of each question of a blueprint.")
    ] = 20,
    formats: LmsFormats = None,
    seed: options.Seed = None,
    difficulty: options.Level = None,
    style: options.Style = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The name of the bank in the LMS.")] = None,
    calculator: options.Calculator = None,
    avoid: options.Avoid = None,
    solutions: Annotated[bool, Option(help="Worked solutions as feedback.")] = True,
    out: options.Out = None,
    as_json: options.Json = False,
    db: options.Db = None,
    templates: options.Templates = None,
    workers: options.Workers = None,
) -> None:
    """Make a question bank to import into an LMS, and store it.

    \b
    Examples:
      quizgen bank --topic cnn-size --variants 50 --format moodle
      quizgen bank --topic cnn-params --difficulty medium --format canvas --avoid CODE
    """
    formats = formats or ["moodle"]
    with printing(workers, formats) as (printer, progress):
        made = quizgen.bank(
            topic or (),
            template=template or (),
            blueprint=blueprint,
            variants=variants,
            seed=seed,
            difficulty=difficulty,
            style=style,
            title=title,
            calculator=calculator,
            avoid=avoid or (),
            formats=formats,
            solutions=None if solutions else False,
            out=out,
            db=db,
            templates=templates or (),
            printer=printer,
            progress=progress,
        )
    report(made, as_json)
