"""Printing results, and showing progress."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from quizgen import Printer
    from quizgen.export.interface import Progress

_QUIET_SECONDS = 1.0


def print_json(value: object) -> None:
    import json

    print(json.dumps(value, default=lambda number: int(number) if number == int(number) else float(number)))


def warn(notices: list[str]) -> None:
    for notice in notices:
        print(f"Note: {notice}", file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """On a terminal, and only once the work has turned out to be long."""
    started, bar, tasks = monotonic(), None, dict[str, Any]()
    on_terminal = sys.stderr.isatty()  # asked now, since the bar puts a proxy in its place
    with ExitStack() as stack:

        def show(task: str, done: int, total: int) -> None:
            nonlocal bar
            if not on_terminal or (bar is None and (done == total or monotonic() - started < _QUIET_SECONDS)):
                return
            if bar is None:
                from rich.console import Console
                from rich.progress import MofNCompleteColumn, Progress

                columns = (*Progress.get_default_columns(), MofNCompleteColumn())
                bar = stack.enter_context(
                    Progress(
                        *columns,
                        console=Console(stderr=True),
                        transient=True,
                        redirect_stdout=False,
                        auto_refresh=False,
                    )
                )
            if task not in tasks:
                tasks[task] = bar.add_task(task, total=total)
            bar.update(tasks[task], completed=done, total=total, refresh=done % (total // 100 + 1) == 0)

        try:
            yield show
        except KeyboardInterrupt as interruption:
            stack.close()
            print("Interrupted.", *getattr(interruption, "__notes__", ()), file=sys.stderr)
            raise


@contextmanager
def printing(workers: int | None, formats: list[str] | None) -> Iterator[tuple["Printer", "Progress"]]:
    from quizgen.export.printer import Printer, cores

    with Printer(workers or cores()) as printer, progress_bar() as progress:
        if not formats or "pdf" in map(str.lower, formats):
            printer.warm_up()  # before the slow imports, so that they overlap
        yield printer, progress
