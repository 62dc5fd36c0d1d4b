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
from quizgen.web.bench import Done, Work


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


class Workshop:
    def __init__(self, db: Path, templates: Sequence[Path], workers: int | None) -> None:
        self._arguments = (db, templates, workers)
        self._tasks: dict[str, Task] = {}
        self._lock = threading.RLock()
        self._running: tuple[BaseProcess, Connection] | None = None

    def __enter__(self) -> Self:
        self._scratch = Path(tempfile.mkdtemp(prefix="quizgen-"))
        self._pipe()
        return self

    def __exit__(self, *_: object) -> None:
        if running := self._running:
            with suppress(OSError):
                running[1].send(None)
            running[0].join(10)
            running[0].kill()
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
            self._pipe().send((task.id, work))
            self._tasks[task.id] = task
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
            self._pipe().send((task.id, None))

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

    def _pipe(self) -> Connection:
        if self._running is None:
            context = get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=bench.run, args=(theirs, *self._arguments, self._scratch))
            process.start()
            theirs.close()
            self._running = process, ours
            threading.Thread(target=self._listen, args=(ours,), daemon=True).start()
        return self._running[1]

    def _listen(self, pipe: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                if not pipe.poll(60):
                    self._expire()
                    continue
                id, message = pipe.recv()
                with self._lock:
                    if isinstance(message, tuple):
                        self._tasks[id].progress = message
                    else:
                        _end(self._tasks[id], message)
        with self._lock:
            self._running = None
            for task in self.under_way():
                _end(task, HTTPException(503, "The work was stopped, perhaps for lack of memory. Try again."))


def _end(task: Task, outcome: Done | Exception) -> None:
    task.ended = monotonic()
    if isinstance(outcome, Done):
        task.result.set_result(outcome)
    else:
        task.result.set_exception(outcome)
