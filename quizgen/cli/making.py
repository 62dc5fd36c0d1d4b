"""make, export, add, redraw"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import quizgen
from quizgen.cli import options
from quizgen.cli.output import OutputOptions, writes_files

RosterFile = Annotated[Path | None, Option(metavar="FILE", help="A class list: one named paper per student.")]
LargePrint = Annotated[list[str] | None, Option(metavar="WHO", help="A student's id or name. May be repeated.")]


@writes_files
def make(
    topic: options.Topics = None,
    template: options.TemplateIds = None,
    blueprint: options.BlueprintFile = None,
    n: Annotated[
        int | None, Option("--n", metavar="N", help="Questions on a paper.  [default: 10, or one per template]")
    ] = None,
    versions: Annotated[int | None, Option(metavar="V", help="Papers with different numbers.  [default: 1]")] = None,
    roster: RosterFile = None,
    sample_roster: Annotated[int | None, Option(metavar="N", help="Try it on an invented class of this size.")] = None,
    large_print: LargePrint = None,
    seed: options.Seed = None,
    difficulty: options.Level = None,
    style: options.Style = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The title on the paper.")] = None,
    paper: Annotated[Literal["a4", "letter"] | None, Option(case_sensitive=False, help="[default: a4]")] = None,
    calculator: options.Calculator = None,
    worksheet: Annotated[bool, Option("--worksheet", help="An exercise sheet, with a solutions handout.")] = False,
    avoid: options.Avoid = None,
    *,
    output: OutputOptions,
) -> "quizgen.Made":
    """Make a quiz and its key, and store them.

    \b
    Examples:
      quizgen make --topic cnn-size --n 20
      quizgen make --topic cnn-size --topic cnn-params --versions 4 --style choice --paper letter
      quizgen make --template cnn-size/network --n 5 --worksheet --format html --out week3
      quizgen make --blueprint midterm.toml --roster class.csv --large-print 00417
      quizgen make --avoid CODE --versions 2      # a make-up of that exam
    """
    with output.job("pdf") as job:
        return quizgen.make(
            topic or (),
            template=template or (),
            blueprint=blueprint,
            n=n,
            versions=versions,
            roster=roster,
            sample_roster=sample_roster,
            large_print=large_print or (),
            seed=seed,
            difficulty=difficulty,
            style=style,
            title=title,
            paper=paper,
            calculator=calculator,
            worksheet=worksheet,
            avoid=avoid or (),
            **job,
        )


@dataclass
class ReprintOptions(OutputOptions):
    templates: options.UnusedTemplates = None


@writes_files
def export(
    code: options.Code,
    large_print: Annotated[bool, Option("--large-print", help="Print this paper in large type.")] = False,
    *,
    output: ReprintOptions,
) -> "quizgen.Made":
    """Reprint a stored quiz or one paper, or convert it.

    \b
    Examples:
      quizgen export CODE
      quizgen export CODE --format html --format json --out reprint
    """
    with output.job("pdf") as job:
        return quizgen.export_quiz(code, large_print=large_print, **job)


@writes_files
def add(
    code: options.Code,
    student: Annotated[str | None, Option(metavar="NAME", help="A student who enrolled late.")] = None,
    id: Annotated[str, Option("--id", metavar="ID", help="That student's id.", show_default=False)] = "",
    roster: Annotated[Path | None, Option(metavar="FILE", help="A class list; those without a paper get one.")] = None,
    versions: Annotated[int | None, Option(metavar="V", help="This many more unnamed versions.")] = None,
    variants: Annotated[int | None, Option(metavar="N", help="For a bank: this many more variants of each.")] = None,
    large_print: LargePrint = None,
    *,
    output: OutputOptions,
) -> "quizgen.Made":
    """Add students, versions or variants. No other paper changes.

    \b
    Examples:
      quizgen add CODE --student "Ada Okafor" --id 01500
      quizgen add CODE --roster class.csv
      quizgen add CODE --versions 2
      quizgen add CODE --variants 20 --format canvas
    """
    if sum(given is not None for given in (student, roster, versions, variants)) > 1 or (id and not student):
        raise quizgen.QuizgenError("Give just one of --student (with --id), --roster, --versions and --variants.")
    if variants is not None:
        with output.job("moodle") as job:
            return quizgen.add_variants(code, variants, **job)
    with output.job("pdf") as job:
        from quizgen.jobs.classes import typed_student

        late = roster if student is None else [typed_student(student, id)]
        return quizgen.add(code, versions=versions, roster=late, large_print=large_print or (), **job)


@writes_files
def redraw(
    code: options.Code,
    slot: Annotated[int, Argument(metavar="SLOT", help="The question's number.", show_default=False)],
    template: Annotated[str | None, Option(metavar="ID", help="Ask this template instead.")] = None,
    difficulty: options.Level = None,
    *,
    output: OutputOptions,
) -> "quizgen.Made":
    """Replace one question on every paper, before printing.

    \b
    Examples:
      quizgen redraw CODE 3
      quizgen redraw CODE 3 --template cnn-size/pooling --difficulty easy
    """
    with output.job("pdf") as job:
        return quizgen.redraw(code, slot, template=template, difficulty=difficulty, **job)
