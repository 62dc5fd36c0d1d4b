"""What the commands that write a quiz's files share: their last options, and their report."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from inspect import signature
from typing import TYPE_CHECKING, Any

from quizgen.cli import options
from quizgen.cli.console import print_json, printing, warn

if TYPE_CHECKING:
    from quizgen import Made

_MOST_FILES_LISTED = 12


@dataclass
class OutputOptions:
    formats: options.Formats = None
    solutions: options.Solutions = None
    out: options.Out = None
    as_json: options.Json = False
    db: options.Db = None
    templates: options.Templates = None
    workers: options.Workers = None

    @contextmanager
    def job(self, default_format: str) -> Iterator[dict[str, Any]]:
        """The same options as a job's keyword arguments, with a printer and a progress bar."""
        formats = self.formats or [default_format]
        with printing(self.workers, formats) as (printer, progress):
            yield {
                "formats": formats,
                "solutions": self.solutions,
                "out": self.out,
                "db": self.db,
                "templates": self.templates or (),
                "printer": printer,
                "progress": progress,
            }


def writes_files(command: Callable[..., "Made"]) -> Callable[..., None]:
    """Show Typer the fields of the command's `output` argument as options, and report what the command made."""
    own = dict(signature(command).parameters)
    group = own.pop("output").annotation
    shared = signature(group).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        output = group(**{name: given.pop(name) for name in shared})
        _report(command(**given, output=output), output.as_json)

    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own.values(), *shared.values())]
    run.__signature__ = signature(run).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _report(made: "Made", as_json: bool) -> None:
    """What was written, and last of all the quiz's code."""
    from quizgen.questions.numbers import plural

    warn(made.notices)
    if as_json:
        print_json({"code": made.code, "seed": made.seed, "files": list(map(str, made.files)), "notices": made.notices})
        return
    quiz = made.quiz
    listed = made.files
    if len(listed) > _MOST_FILES_LISTED:
        listed = [path for path in listed if made.code in path.name or path.name == "quiz.json"]
    lines = sorted(map(str, listed), key=lambda line: "keys" in line)
    if single := len(made.files) - len(listed):
        lines.append(f"and {single} files for single papers, in {made.folder}")
    print("Wrote", *lines, sep="\n  ")
    papers = f", {plural(len(quiz.papers), 'variant' if quiz.kind == 'bank' else 'version')}" * (len(quiz.papers) > 1)
    marks = f", {plural(quiz.papers[0].points, 'mark')}" * (quiz.kind == "quiz")
    print(f"{quiz.form.title} ({plural(len(quiz.slots), 'question')}{marks}{papers})\nCode: {quiz.code}")
