"""new, check"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import quizgen
from quizgen.cli import options
from quizgen.cli.console import print_json, printing


def new(
    name: Annotated[str, Argument(metavar="[ID | FILE]", help="What to start; see the examples.")] = "exam.toml",
    templates: Annotated[Path | None, Option(metavar="DIR", help="Your template folder.  [default: templates]")] = None,
    db: options.UnusedDb = None,
) -> None:
    """Start a template, concept questions or a blueprint.

    \b
    Examples:
      quizgen new my-course/epochs        # a template, in Python
      quizgen new my-course/ideas.toml    # concept questions, with no Python
      quizgen new midterm.toml            # an exam's blueprint
    """
    starter = quizgen.new(name, templates=templates)
    print(f"Wrote {starter.path}\nTry it: {starter.command}")


def check(
    targets: Annotated[
        list[str] | None, Argument(metavar="[ID | TOPIC | FILE]...", help="What to check.  [default: everything]")
    ] = None,
    draws: Annotated[int, Option(metavar="N", help="Draws per template.")] = 2000,
    seed: Annotated[str, Option(metavar="S", help="The same seed gives the same draws.")] = "check",
    as_json: options.Json = False,
    templates: options.Templates = None,
    workers: options.Workers = None,
    db: options.UnusedDb = None,
) -> None:
    """Stress-test templates. Exits with 1 if one has a fault.

    \b
    Examples:
      quizgen check cnn-size/layer
      quizgen check cnn-params --draws 200
    """
    with printing(workers, ["text"]) as (printer, progress):
        checkups = quizgen.check(
            *targets or (), draws=draws, seed=seed, templates=templates or (), printer=printer, progress=progress
        )
    if as_json:
        print_json([vars(checkup) for checkup in checkups])
    else:
        print("\n".join(checkup.text() for checkup in checkups))
    if any(checkup.faults for checkup in checkups):
        raise Exit(1)
