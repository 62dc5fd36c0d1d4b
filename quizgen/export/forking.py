"""Sharing work among copies of this process, which start at once with the templates and questions in memory."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from quizgen.export.printer import Printer, become_worker
from quizgen.questions.errors import QuizgenError

T = TypeVar("T")
WORTH_FORKING = 300
"""Fewer questions than this are done before the copies would have paid for themselves."""

_inherited: Sequence[Callable[[], Any]] = ()


@contextmanager
def under_way(tasks: Sequence[Callable[[], T]], questions: int, printer: Printer) -> Iterator[Iterator[T]]:
    """The tasks' results in order. They are the same with any number of workers.

    Forking is safe only on Linux and with no other thread. Elsewhere each task is run here, when its result is asked for.
    """
    workers = min(printer.workers, len(tasks))
    if workers < 2 or questions < WORTH_FORKING or sys.platform != "linux" or threading.active_count() > 1:
        yield (task() for task in tasks)
        return

    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("fork"), _inherit, (tasks,))
    try:
        yield pool.map(_run, range(len(tasks)))
    except BrokenExecutor:
        raise QuizgenError(
            "A worker process was stopped, perhaps for lack of memory. Free some, or use fewer workers."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _inherit(tasks: Sequence[Callable[[], Any]]) -> None:
    from tempfile import gettempdir

    global _inherited
    _inherited = tasks
    gc.freeze()  # the collector would write to every inherited page, and so copy it
    become_worker(gettempdir())


def _run(index: int) -> Any:
    return _inherited[index]()
