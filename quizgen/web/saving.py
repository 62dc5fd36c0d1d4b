"""Students' saves: each is answered once it is on disk, and those that arrive together are written together."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from quizgen.jobs.sitting import Answering, Boxes
from quizgen.questions.errors import QuizgenError

_MOST_IN_A_TRANSACTION = 500


class Saver:
    def __init__(self, db: Path) -> None:
        self._answering = Answering(db)
        self._thread = ThreadPoolExecutor(1, "saving")  # its own, so that no page waiting for a thread delays a save
        self._waiting: list[tuple[str, Boxes, asyncio.Future[dict[str, str]]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def save(self, token: str, typed: Boxes) -> dict[str, str]:
        """Returns why some of the answers cannot be read, by their labels."""
        stored: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()
        self._waiting.append((token, typed, stored))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write())
        return await asyncio.shield(stored)

    async def _write(self) -> None:
        while batch := self._waiting[:_MOST_IN_A_TRANSACTION]:
            del self._waiting[: len(batch)]
            saves = [(token, typed) for token, typed, _ in batch]
            results = await asyncio.wrap_future(self._thread.submit(self._store, saves))
            for (_, _, stored), result in zip(batch, results):
                if isinstance(result, Exception):
                    stored.set_exception(result)
                else:
                    stored.set_result(result)

    def _store(self, saves: list[tuple[str, Boxes]]) -> list[dict[str, str] | Exception]:
        try:
            return [*self._answering.save(saves)]
        except Exception as error:
            if len(saves) == 1 or isinstance(error, QuizgenError):  # the store itself cannot be used
                return [error] * len(saves)
            # A fault that one student's answer sets off must not fail the others' saves.
            return [result for save in saves for result in self._store([save])]
