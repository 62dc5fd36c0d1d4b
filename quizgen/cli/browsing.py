"""topics, preview, solve"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import quizgen
from quizgen.cli import options
from quizgen.cli.console import print_json, warn


def topics(
    topic: Annotated[str | None, Argument(metavar="[TOPIC]", help="List this topic's templates.")] = None,
    as_json: options.Json = False,
    templates: options.Templates = None,
    db: options.UnusedDb = None,
) -> None:
    """List what can be asked.

    \b
    Examples:
      quizgen topics
      quizgen topics cnn-size
    """
    from quizgen.export.text import columns

    known = quizgen.catalogue(templates or ())
    found = quizgen.topics(topic, templates=known)
    warn(known.faults)
    if as_json:
        print_json([each.describe() for each in found])
    elif topic:
        for each in found:
            rows = [
                (t.id, t.title, t.kind + ", calculator" * t.calculator, " ".join(t.difficulties))
                for t in each.templates
            ]
            print(f"{each.name}: {each.title}\n{columns(rows)}")
    else:
        counts = [(each, [t.kind for t in each.templates]) for each in found]
        rows = [
            (each.name, each.title, str(kinds.count("computed")), str(kinds.count("concept"))) for each, kinds in counts
        ]
        print(columns([("Topic", "Title", "Computed", "Concept"), *rows], indent=""))


def preview(
    template: options.TemplateId,
    seed: options.Seed = None,
    difficulty: options.Level = None,
    style: options.Style = None,
    calculator: options.Calculator = None,
    as_json: options.Json = False,
    templates: options.Templates = None,
    db: options.UnusedDb = None,
) -> None:
    """Show one question and its solution.

    \b
    Examples:
      quizgen preview cnn-size/network
      quizgen preview cnn-size/layer --difficulty hard --style choice --seed 7
      quizgen preview cnn-size/layer --json      # its "given" is what solve accepts
    """
    from quizgen.export.text import question_text, solution_text

    variant = quizgen.preview(
        template,
        seed=seed,
        difficulty=difficulty or "medium",
        style=style or "open",
        calculator=calculator is not False,
        templates=templates or (),
    )
    if as_json:
        print_json({"template": variant.template, "given": variant.givens, "answers": variant.answers})
    else:
        print(question_text(variant.question), solution_text(variant.question), sep="\n\n")


def solve(
    template: options.TemplateId,
    given: Annotated[Path, Option(metavar="FILE", help="A JSON file of givens, or - for standard input.")],
    as_json: options.Json = False,
    templates: options.Templates = None,
    db: options.UnusedDb = None,
) -> None:
    """Work out the solution for your own numbers.

    \b
    Examples:
      echo '{"input": [224, 224], "kernel": 7, "padding": 3, "stride": 2}' > layer.json
      quizgen solve cnn-size/layer --given layer.json
    """
    from quizgen.export.text import question_text, solution_text
    from quizgen.jobs.browsing import MOST_GIVENS_BYTES, parse_givens
    from quizgen.jobs.files import read_file

    piped = str(given) == "-"
    content = sys.stdin.buffer.read(MOST_GIVENS_BYTES + 1) if piped else read_file(given, "givens", MOST_GIVENS_BYTES)
    variant = quizgen.solve(
        template, parse_givens(content, "The input" if piped else str(given)), templates=templates or ()
    )
    if as_json:
        print_json({"answers": variant.answers})
    else:
        print(question_text(variant.question), solution_text(variant.question), sep="\n\n")
