"""bank"""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

import quizgen
from quizgen.cli import options
from quizgen.cli.output import OutputOptions, writes_files

LmsFormats = Annotated[
    list[str] | None,
    Option(
        "--format",
        metavar="FORMAT",
        help="moodle, canvas, qti21, blackboard, brightspace or json. May be repeated.  [default: moodle]",
    ),
]


@dataclass
class BankOptions(OutputOptions):
    formats: LmsFormats = None
    solutions: Annotated[
        bool | None,
        Option(
            "--solutions/--no-solutions", help="Worked solutions as feedback.  [default: solutions]", show_default=False
        ),
    ] = None


@writes_files
def bank(
    topic: options.Topics = None,
    template: options.TemplateIds = None,
    blueprint: options.BlueprintFile = None,
    variants: Annotated[
        int, Option(metavar="N", help="Variants of each template, or of each question of a blueprint.")
    ] = 20,
    seed: options.Seed = None,
    difficulty: options.Level = None,
    style: options.Style = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The name of the bank in the LMS.")] = None,
    calculator: options.Calculator = None,
    avoid: options.Avoid = None,
    *,
    output: BankOptions,
) -> "quizgen.Made":
    """Make a question bank to import into an LMS, and store it.

    \b
    Examples:
      quizgen bank --topic cnn-size --variants 50 --format moodle
      quizgen bank --topic cnn-params --difficulty medium --format canvas --avoid CODE
    """
    with output.job("moodle") as job:
        return quizgen.bank(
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
            **job,
        )
