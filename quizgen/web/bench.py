"""The process that does long work. It has its own interpreter and a lower priority, so students never wait for it."""

import logging
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from quizgen.export.printer import Printer, cores
from quizgen.questions.errors import QuizgenError
from quizgen.web.forker import Forker

if TYPE_CHECKING:
    from quizgen.export.interface import Progress
    from quizgen.questions.catalogue import Catalogue

_NICENESS = 5
_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass(frozen=True)
class Done:
    """What comes back: little, since the server must unpickle it between students' saves."""

    code: str
    notices: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)


class Killed(Exception):
    """The process that had the work died."""


class _Fault(Exception):
    """It stands in for an error that is already in the log."""


@dataclass(frozen=True)
class Bench:
    """What a piece of work is given. `folder` is for its files, and does not exist yet."""

    db: Path
    catalogue: "Catalogue"
    printer: Printer
    progress: "Progress"
    folder: Path
    forker: Forker | None = None

    def apart(self, work: "Work") -> Done:
        """Do work that lays out no pages in a process with no threads, where it can use every core as a command does."""
        if not (self.forker and self.forker.is_alive()):
            return work(replace(self, forker=None))
        try:
            with self.forker.fork() as pipe:
                pipe.send((work, self.folder))
                while isinstance(message := pipe.recv(), tuple):
                    self.progress(*message)
                    pipe.send("Go on.")
        except (EOFError, OSError):
            raise Killed from None
        if isinstance(message, Done):
            return message
        raise message


Work = Callable[[Bench], Done]


def run(pipe: Connection, db: Path, templates: Sequence[Path], workers: int | None, scratch: Path) -> None:
    """Receives (id, work), or (id, None) to stop that work. Sends (id, its progress, its `Done` or its error)."""
    for name in (signal.SIGINT, signal.SIGTERM):  # the server ends this process, by sending None or by dying
        signal.signal(name, lambda *_: None)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    printer = Printer(workers or cores())
    printer.warm_up()
    known = import_module("quizgen.jobs.browsing").catalogue(templates)
    forker = _forker(db, known, printer.workers) if sys.platform == "linux" and printer.workers > 1 else None
    sending, stopped = threading.Lock(), set[str]()

    def send(id: str, message: object) -> None:
        with sending, suppress(OSError):
            pipe.send((id, message))

    def do(id: str, work: Work) -> None:
        reported = 0.0

        def progress(stage: str, done: int, total: int) -> None:
            nonlocal reported
            if id in stopped:
                raise QuizgenError("It was stopped.")
            if monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = monotonic()
                send(id, (stage, done, total))

        send(id, _outcome(work, Bench(db, known, printer, progress, scratch / id, forker)))

    def warm_up() -> None:
        """So that the first quiz is as quick as the second."""
        with suppress(QuizgenError):
            list(printer.run([int] * printer.workers))
        import_module("quizgen.export.formats.pdf")
        known.topics()

    threading.Thread(target=warm_up, daemon=True).start()
    with suppress(EOFError, OSError):
        for id, work in iter(pipe.recv, None):
            if work is None:
                stopped.add(id)
            else:
                threading.Thread(target=do, args=(id, work), daemon=True).start()
    # The server has gone, perhaps killed, and these files hold keys. A transaction under way is rolled back.
    if forker:
        forker.close()
    printer.close()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _forker(db: Path, known: "Catalogue", workers: int) -> Forker:
    """What is not loaded before it starts, work done apart would load each time."""
    for module in ("quizgen.web.work", "quizgen.store.quizzes", "latex2mathml.converter", "markdown_it"):
        import_module(module)
    known.topics()
    return Forker(partial(_run_apart, db, known, workers))


def _run_apart(db: Path, known: "Catalogue", workers: int, pipe: Connection) -> None:
    def progress(*report: object) -> None:
        try:
            pipe.send(report)
            pipe.recv()
        except (EOFError, OSError):
            raise QuizgenError("It was stopped.") from None

    with suppress(EOFError, OSError):
        work, folder = pipe.recv()
        pipe.send(_outcome(work, Bench(db, known, Printer(workers), progress, folder)))


def _outcome(work: Work, bench: Bench) -> Done | Exception:
    try:
        return work(bench)
    except (QuizgenError, Killed, _Fault) as error:
        return error
    except Exception:
        logging.getLogger("quizgen").exception("Long work failed.")
        return _Fault("It failed through a fault in quizgen. The server's log has the details.")
