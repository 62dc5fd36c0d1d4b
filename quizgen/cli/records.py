"""list, show, key"""

from datetime import datetime
from typing import Annotated

from typer import Option

import quizgen
from quizgen.cli import options
from quizgen.cli.console import print_json, warn

_NEWEST = 50


def list_(
    every: Annotated[bool, Option("--all", help=f"List all of them, and not only the newest {_NEWEST}.")] = False,
    as_json: options.Json = False,
    db: options.Db = None,
) -> None:
    """List the stored quizzes, newest first.

    \b
    Examples:
      quizgen list
      quizgen list --json
    """
    from msgspec import to_builtins

    from quizgen.export.text import columns

    found = quizgen.list_quizzes(limit=None if every or as_json else _NEWEST + 1, db=db)
    if as_json:
        print_json(to_builtins(found))
        return
    rows = [
        (
            each.code,
            f"{datetime.fromisoformat(each.created).astimezone():%Y-%m-%d %H:%M}",
            each.kind,
            str(each.questions),
            str(each.papers),
            each.title,
        )
        for each in found[: None if every else _NEWEST]
    ]
    print(
        columns([("Code", "Made", "Kind", "Questions", "Versions", "Title"), *rows], indent="")
        if rows
        else "No quizzes yet."
    )
    warn(["There are older ones: add --all."] * (len(rows) < len(found)))


def show(code: options.Code, as_json: options.Json = False, db: options.Db = None) -> None:
    """Show what a quiz asks, without its answers.

    \b
    Examples:
      quizgen show CODE
    """
    from quizgen.export.overview import overview, overview_text

    quiz = quizgen.load(code, db=db)
    print_json(overview(quiz)) if as_json else print(overview_text(quiz))


def key(
    code: options.Code,
    solutions: Annotated[
        bool, Option("--solutions", help="Add the worked solutions and common wrong answers.")
    ] = False,
    as_json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Show the key of a quiz, or of one paper, with its corrections.

    \b
    Examples:
      quizgen key CODE
      quizgen key CODE --solutions
    """
    from quizgen.export.overview import key_data, key_text
    from quizgen.jobs.records import load_with_log

    quiz, log = load_with_log(code, db)
    print_json(key_data(quiz, log)) if as_json else print(key_text(quiz, log, solutions=solutions))
