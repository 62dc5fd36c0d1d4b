"""Handing long work to the process in `bench`, and keeping its progress and files for a while."""

import asyncio
import secrets
import shutil
import tempfile
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from time import monotonic
from typing import Self

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from quizgen.jobs.refusals import NotFound
from quizgen.web import bench, limits
from quizgen.web.bench import Done, Killed, Work


@dataclass
class Task:
    """`back` is the page it was started from. `then` is the one after it, with {code} for the quiz; none lists its files."""

    title: str
    back: str
    then: str | None
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    progress: tuple[str, int, int] = ("Starting", 0, 0)
    result: Future[Done] = field(default_factory=Future)
    ended: float = float("inf")

    async def finished(self) -> Done:
        return await asyncio.shield(asyncio.wrap_future(self.result))


@dataclass(frozen=True)
class _Worker:
    """One life of the process. `tasks` are those that it has been given and has not ended."""

    process: BaseProcess
    pipe: Connection
    tasks: dict[str, Task] = field(default_factory=dict)

    def send(self, message: tuple[str, Work | None] | None) -> None:
        with suppress(OSError):  # it has died, and its listener ends its tasks
            self.pipe.send(message)


class Workshop:
    def __init__(self, db: Path, templates: Sequence[Path], workers: int | None) -> None:
        self._arguments = (db, templates, workers)
        self._tasks: dict[str, Task] = {}
        self._lock = threading.RLock()
        self._running: _Worker | None = None

    def __enter__(self) -> Self:
        self._scratch = Path(tempfile.mkdtemp(prefix="quizgen-"))
        self._worker()
        return self

    def __exit__(self, *_: object) -> None:
        if running := self._running:
            running.send(None)
            running.process.join(10)
            running.process.kill()
        shutil.rmtree(self._scratch, ignore_errors=True)

    async def start(self, work: Work, title: str = "", back: str = "/", then: str | None = None) -> Task:
        # Handing over a large upload waits for the other process, and the event loop must not.
        return await run_in_threadpool(self._start, Task(title, back, then), work)

    async def do(self, work: Work) -> Done:
        return await (await self.start(work)).finished()

    def _start(self, task: Task, work: Work) -> Task:
        with self._lock:
            self._expire()
            if len(self.under_way()) >= limits.TASKS_AT_ONCE:
                message = f"{limits.TASKS_AT_ONCE} long jobs are under way, which is the limit. Wait for one to end."
                raise HTTPException(429, message, {"Retry-After": "5"})
            worker = self._worker()
            worker.send((task.id, work))
            self._tasks[task.id] = worker.tasks[task.id] = task
        return task

    def under_way(self) -> list[Task]:
        return [task for task in list(self._tasks.values()) if not task.result.done()]

    def find(self, id: str) -> Task:
        self._expire()
        if task := self._tasks.get(id):
            return task
        raise NotFound(
            "Files are kept here for an hour, and these are gone. Ask for them again: they will be the same."
        )

    def stop(self, task: Task) -> None:
        with self._lock:
            if self._running and task.id in self._running.tasks:
                self._running.send((task.id, None))

    async def forget_files(self) -> None:
        """They may hold what has just been deleted from the store."""
        await run_in_threadpool(self._expire, 0)

    def _expire(self, kept: int = limits.TASKS_KEPT) -> None:
        with self._lock:
            ended = sorted((each for each in self._tasks.values() if each.result.done()), key=lambda each: -each.ended)
            for place, task in enumerate(ended):
                if place >= kept or monotonic() - task.ended > limits.TASK_SECONDS:
                    del self._tasks[task.id]
                    shutil.rmtree(self._scratch / task.id, ignore_errors=True)

    def _worker(self) -> _Worker:
        """A new one if the last has died."""
        if self._running is None or not self._running.process.is_alive():
            context = get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=bench.run, args=(theirs, *self._arguments, self._scratch))
            process.start()
            theirs.close()
            self._running = _Worker(process, ours)
            threading.Thread(target=self._listen, args=(self._running,), daemon=True).start()
        return self._running

    def _listen(self, worker: _Worker) -> None:
        with suppress(EOFError, OSError):
            while True:
                if not worker.pipe.poll(60):
                    self._expire()
                    continue
                id, message = worker.pipe.recv()
                with self._lock:
                    if isinstance(message, tuple):
                        worker.tasks[id].progress = message
                    else:
                        _end(worker.tasks.pop(id), message)
        with self._lock:
            if self._running is worker:
                self._running = None
            for task in worker.tasks.values():
                _end(task, Killed())


def _end(task: Task, outcome: Done | Exception) -> None:
    task.ended = monotonic()
    if isinstance(outcome, Done):
        task.result.set_result(outcome)
    elif isinstance(outcome, Killed):
        task.result.set_exception(HTTPException(503, "The work was stopped, perhaps for lack of memory. Try again."))
    else:
        task.result.set_exception(outcome)
