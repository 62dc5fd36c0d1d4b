"""Timing a whole command, or one call in this process, with its peak memory."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quizgen import Printer


@dataclass(frozen=True)
class Measured:
    """Wall time, and the peak memory of all the processes together, where it was watched."""

    seconds: float
    megabytes: float | None = None


@dataclass(frozen=True)
class Row:
    job: str
    interface: str
    measured: Measured
    remark: str = ""

    def __str__(self) -> str:
        seconds, megabytes = self.measured.seconds, self.measured.megabytes
        shown = f"{seconds:.{3 if seconds < 0.1 else 2 if seconds < 10 else 1}f}"
        return (
            f"| {self.job} | {self.interface} | {shown} | {f'{megabytes:.0f}' if megabytes else ''} | {self.remark} |"
        )


@dataclass(frozen=True)
class Bench:
    """An empty folder, which is also the current one. Nothing passes a seed, so every run draws other questions."""

    folder: Path
    printer: Printer
    repeats: int
    long: bool
    peer_python: str

    def median(self, measure: Callable[..., Measured], *arguments: Any, **options: Any) -> Measured:
        runs = sorted((measure(*arguments, **options) for _ in range(self.repeats)), key=lambda run: run.seconds)
        return Measured(runs[len(runs) // 2].seconds, max(run.megabytes or 0 for run in runs))

    def quizgen(self, *arguments: object) -> Measured:
        return self.command(Path(sys.executable).with_name("quizgen"), *arguments)

    def command(self, *words: object) -> Measured:
        """From its start until it has closed its output, as a script that waits for it sees it."""
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        with watching(process.pid) as peaks:
            output, _ = process.communicate()
            seconds = time.perf_counter() - start
        if process.returncode:
            raise SystemExit(f"{words} failed:\n{output.decode()[-2000:]}")
        return Measured(seconds, max(peaks))

    def call(self, function: Callable[..., object], *arguments: Any, **options: Any) -> Measured:
        start = time.perf_counter()
        function(*arguments, **options)
        return Measured(time.perf_counter() - start)


@contextmanager
def watching(pid: int) -> Iterator[list[float]]:
    """Samples of a process's memory in megabytes, taken less often as time goes on, so as not to slow it."""
    samples, finished = [0.0], threading.Event()

    def watch() -> None:
        while not finished.wait(min(0.05 * len(samples), 0.5)):
            samples.append(_kilobytes(pid) / 1024)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield samples
    finally:
        finished.set()


def _kilobytes(pid: int) -> int:
    """A process and its descendants, counting the pages that they share once. Only Linux tells."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
        children = [
            child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()
        ]
        return own + sum(_kilobytes(int(child)) for child in children)
    return 0
