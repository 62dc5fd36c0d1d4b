"""The wall time of a piece of work, and the peak memory of the processes that do it."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Measured:
    seconds: float
    megabytes: float


class Stopwatch:
    """Times a block, and samples a process's memory meanwhile: less often as time goes on, so as not to slow it."""

    measured: Measured

    def __init__(self, pid: int, since: float | None = None) -> None:
        self._pid, self._since = pid, since
        self._samples, self._finished = [0], threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        self._since = self._since or time.perf_counter()
        return self

    def __exit__(self, *_: object) -> None:
        assert self._since
        seconds = time.perf_counter() - self._since
        self._finished.set()
        self.measured = Measured(seconds, max(*self._samples, _kilobytes(self._pid)) / 1024)

    def _watch(self) -> None:
        while not self._finished.wait(min(0.03 * len(self._samples), 0.5)):
            self._samples.append(_kilobytes(self._pid))


def _kilobytes(pid: int) -> int:
    """A process and its descendants, counting the pages that they share once. Only Linux tells."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
        children = [
            child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()
        ]
        return own + sum(_kilobytes(int(child)) for child in children)
    return 0
