"""The process that does long work. It has its own interpreter and a lower priority, so students never wait for it."""

import logging
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from quizgen.export.printer import Printer, cores
from quizgen.questions.errors import QuizgenError

if TYPE_CHECKING:
    from quizgen.export.interface import Progress
    from quizgen.questions.catalogue import Catalogue

_NICENESS = 5
_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass(frozen=True)
class Bench:
    """What a piece of work is given. `folder` is for its files, and does not exist yet."""

    db: Path
    catalogue: "Catalogue"
    printer: Printer
    progress: "Progress"
    folder: Path


@dataclass(frozen=True)
class Done:
    """What comes back: little, since the server must unpickle it between students' saves."""

    code: str
    notices: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)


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

        try:
            send(id, work(Bench(db, known, printer, progress, scratch / id)))
        except QuizgenError as error:
            send(id, error)
        except Exception:
            logging.getLogger("quizgen").exception("Long work failed.")
            send(id, RuntimeError("It failed through a fault in quizgen. The server's log has the details."))

    def warm_up() -> None:
        """So that the first quiz is as quick as the second."""
        with suppress(QuizgenError):
            list(printer.run([int] * (workers or cores())))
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
    printer.close()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)
