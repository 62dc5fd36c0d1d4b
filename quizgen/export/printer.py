"""Running layout work in this process, or in several."""

import gc
import os
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar

from quizgen.questions.errors import QuizgenError

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

T = TypeVar("T")
MOST_WORKERS = 8
_TASKS_BETWEEN_SWEEPS = 20

_one_at_a_time = threading.Lock()  # Pango's font map is not safe to share between threads


def cores() -> int:
    return min(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1, MOST_WORKERS)


class Printer:
    """Lays out pages with this many processes. The result does not depend on their number.

    A script that asks for more than one must guard its entry point with `if __name__ == "__main__":`.
    """

    def __init__(self, workers: int = 1) -> None:
        self.workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._starting = threading.Lock()

    def warm_up(self) -> None:
        """Import WeasyPrint in the background, once for all workers, while this process draws and stores."""
        if self.workers > 1 and sys.platform != "win32":
            from multiprocessing import forkserver

            forkserver.set_forkserver_preload(["quizgen.export.pages.preload"])
            forkserver.ensure_running()

    def run(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        """The tasks' results in order. Only a few tasks are under way at once, so memory stays flat."""
        if self.workers <= 1:
            for task in tasks:
                with _one_at_a_time:
                    result = task()
                yield result
            return
        from concurrent.futures import BrokenExecutor

        pool = self._started()
        waiting: deque[Future[T]] = deque()
        try:
            for task in tasks:
                waiting.append(pool.submit(_tidily, task))
                if len(waiting) > 2 * self.workers:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor:
            self.close()
            raise QuizgenError("A process that lays out pages was stopped, perhaps for lack of memory.") from None
        finally:
            for future in waiting:
                future.cancel()

    def _started(self) -> "ProcessPoolExecutor":
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        with self._starting:
            if self._pool is None:
                self.warm_up()
                self._scratch = tempfile.TemporaryDirectory(prefix="quizgen-", ignore_cleanup_errors=True)
                context = get_context("spawn" if sys.platform == "win32" else "forkserver")
                self._pool = ProcessPoolExecutor(self.workers, context, become_worker, (self._scratch.name,))
            return self._pool

    def close(self) -> None:
        with self._starting:
            if self._pool and self._scratch:
                self._pool.shutdown(cancel_futures=True)
                self._scratch.cleanup()
            self._pool = self._scratch = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _tidily(task: Callable[[], T]) -> T:
    """A layout is millions of objects that all die together, so collecting once between tasks is quickest and smallest."""
    gc.disable()
    gc.collect(2 if gc.get_count()[1] >= _TASKS_BETWEEN_SWEEPS else 0)
    return task()


def become_worker(scratch: str) -> None:
    """Leave Ctrl-C and clearing up to the parent, and do not outlive it if it is killed."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch  # WeasyPrint copies its fonts there
    threading.Thread(target=follow_parent, daemon=True).start()
