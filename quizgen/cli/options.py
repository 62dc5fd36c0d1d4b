"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

Code = Annotated[str, Argument(metavar="CODE", help="The code of a quiz, or of one paper.", show_default=False)]
TemplateId = Annotated[str, Argument(metavar="TEMPLATE", help="A template's id: topic/name.", show_default=False)]
Db = Annotated[Path | None, Option(metavar="FILE", help="The store.  [default: $QUIZGEN_DB, or ./quizgen.db]")]
Json = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]
Templates = Annotated[
    list[Path] | None,
    Option(metavar="DIR", help="A folder of your own templates, which are run as code. Also $QUIZGEN_TEMPLATES."),
]
Topics = Annotated[list[str] | None, Option("--topic", metavar="TOPIC", help="A topic, or 'all'. May be repeated.")]
TemplateIds = Annotated[list[str] | None, Option("--template", metavar="ID", help="A template. May be repeated.")]
BlueprintFile = Annotated[Path | None, Option(metavar="FILE", help="An exam's blueprint, in TOML.")]
Seed = Annotated[str | None, Option(metavar="S", help="The same seed gives the same questions.  [default: random]")]
Level = Annotated[
    Literal["easy", "medium", "hard"] | None, Option(case_sensitive=False, help="Ask at this difficulty.")
]
Style = Annotated[
    Literal["open", "choice"] | None,
    Option(case_sensitive=False, help="Answer boxes, or multiple choice.  [default: open]"),
]
Calculator = Annotated[
    bool | None,
    Option(
        "--calculator/--no-calculator",
        help="Without one, the values of exp, log and roots are printed.",
        show_default=False,
    ),
]
Avoid = Annotated[
    list[str] | None, Option(metavar="CODE", help="Use no question that this quiz used. May be repeated.")
]
Formats = Annotated[
    list[str] | None,
    Option(
        "--format",
        metavar="FORMAT",
        help="pdf, html, json, or an LMS format (see bank). May be repeated.  [default: pdf]",
    ),
]
Out = Annotated[
    Path | None,
    Option(metavar="DIR", help="The folder for papers/ and keys/.  [default: a new one, named after the quiz]"),
]
Solutions = Annotated[
    bool | None,
    Option(
        "--solutions/--no-solutions",
        help="Worked solutions for each paper.  [default: for up to 4 unnamed versions]",
        show_default=False,
    ),
]
Workers = Annotated[
    int | None, Option(min=1, max=64, metavar="N", help="Processes that share the work.  [default: one per core]")
]
UnusedDb = Annotated[Path | None, Option(hidden=True)]
"""So that a script may pass --db to every command."""
UnusedTemplates = Annotated[list[Path] | None, Option(hidden=True)]
