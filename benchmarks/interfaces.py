"""The three ways to run a job. Each starts cold, and gives a function that runs jobs one after another."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

from benchmarks.features import Job
from benchmarks.measuring import Measured, Stopwatch
from benchmarks.server import Server
from benchmarks.visitor import Visitor

Run = Callable[[Job], tuple[Measured, str]]
"""It returns the measurement, and what was printed, returned or replied."""


@contextmanager
def command() -> Iterator[Run]:
    """From its start until it has closed its output, as a script that waits for it sees it."""
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(job: Job) -> tuple[Measured, str]:
        assert job.command
        words, start = shlex.split(job.command), time.perf_counter()
        process = subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        with Stopwatch(process.pid, start) as watch:
            said, complaints = process.communicate()
        if process.returncode:
            raise RuntimeError(f"{job.command}: {(said + complaints)[-2000:]}")
        return watch.measured, said

    yield run


@contextmanager
def python() -> Iterator[Run]:
    """The first call includes starting Python and importing quizgen."""
    words = [sys.executable, "-P", str(Path(__file__).with_name("script.py"))]
    start: float | None = time.perf_counter()

    def run(job: Job) -> tuple[Measured, str]:
        nonlocal start
        assert script.stdin and script.stdout
        with Stopwatch(script.pid, start) as watch:
            print(job.python, file=script.stdin, flush=True)
            if script.stdout.readline() != "finished\n":
                raise RuntimeError(f"{job.python} failed.")
        start = None
        return watch.measured, script.stdout.readline()

    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as script:
        yield run


@contextmanager
def http() -> Iterator[Run]:
    """The first request is sent as soon as a new server answers `/health`. The memory is the server's."""

    def run(job: Job) -> tuple[Measured, str]:
        assert job.http
        with Stopwatch(server.process.pid) as watch:
            reply = job.http(Visitor(server))
        return watch.measured, reply.text if isinstance(reply, httpx.Response) else str(reply)

    with Server(Path.cwd()) as server:
        server.http.get("/health")
        yield run
