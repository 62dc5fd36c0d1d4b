"""The list of commands, and how errors end them."""

import gc
import io
import sys

import typer

from quizgen.cli import authoring, banks, browsing, correcting, making, marking, records, results, serving
from quizgen.questions.errors import QuizgenError

app = typer.Typer(
    name="quizgen",
    help="Quizzes and exams for machine-learning and computer-vision courses.",
    epilog="\b\nExamples:\n  quizgen topics\n  quizgen make --topic cnn-size --n 20\n  quizgen make --help",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

for command in (
    *(browsing.topics, browsing.preview, browsing.solve),
    *(making.make, making.add, making.redraw, banks.bank),
    *(records.list_, records.show, records.key, making.export),
    *(marking.responses, marking.mark, correcting.correct),
    *(results.report, results.feedback, results.gradebook, correcting.delete),
    *(authoring.new, authoring.check, serving.serve),
):
    app.command(command.__name__.rstrip("_"))(command)


def run() -> None:
    # A command builds many small objects and few cycles, so the default collector spends its time finding nothing.
    gc.set_threshold(50_000, 20, 20)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console has × and √
    try:
        app(prog_name="quizgen")
    except QuizgenError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # and nothing needs collecting on the way out
