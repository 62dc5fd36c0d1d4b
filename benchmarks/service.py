"""How quick and how safe the web service is. Run: python benchmarks/service.py

It starts its own server on loopback, with a store in a temporary folder, and talks to nothing else.
"""

import argparse
import asyncio
import json
import math
import os
import random
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import httpx

TOPICS = ["cnn-size", "cnn-params", "convolution", "knn"]
LONGEST_WAIT = 600


class Server:
    """`quizgen serve` in a process of its own. `http` is a client that has the secret."""

    def __init__(self, folder: Path, *arguments: str, port: int = 0, secret: str | None = None) -> None:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("QUIZGEN_")}
        self.db, self.log = folder / "quizgen.db", folder / "server.log"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "quizgen", "serve", "--port", str(port), *arguments],
                cwd=folder,
                env=environment | ({"QUIZGEN_SECRET": secret} if secret else {}),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        self.printed = self.process.stdout.readline() + self.process.stdout.readline()
        if not (listening := re.search(r"Listening on (http://127\.0\.0\.1:(\d+))", self.printed)):
            self.process.kill()
            raise RuntimeError(f"The server did not start: {self.log.read_text()}")
        self.link, self.url, self.port = self.printed.split()[1], listening[1], int(listening[2])
        self.secret = secret or self.link.partition("#secret=")[2]
        self.http = self.client(Authorization=f"Bearer {self.secret}")

    def client(self, **headers: str) -> httpx.Client:
        return httpx.Client(base_url=self.url, headers=headers, timeout=LONGEST_WAIT, trust_env=False, verify=False)

    def api(self, method: str, path: str, body: object = None) -> Any:
        reply = self.http.request(method, f"/api/v1{path}", json=body)
        if reply.is_error:
            raise RuntimeError(f"{method} {path}: {reply.status_code} {reply.text}")
        return reply.json() if reply.content else None

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.http.close()
        self.process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        self.kill()


def roster(count: int) -> list[dict[str, str]]:
    return [{"name": f"Student {number}", "id": f"{number:05}"} for number in range(count)]


def quiz_seconds(server: Server, repeats: int = 7) -> float:
    """The median time from asking for a 20-question quiz to having its paper and its key."""
    times = []
    for seed in range(repeats + 1):
        started = time.perf_counter()
        made = server.api("POST", "/quizzes", {"topics": TOPICS, "n": 20, "seed": seed, "formats": ["pdf"]})
        pdfs = [server.http.get(file["url"]).content for file in made["files"]]
        times.append(time.perf_counter() - started)
        assert [pdf[:4] for pdf in pdfs] == [b"%PDF"] * 2
    return statistics.median(times[1:])  # the first waits for the server to finish starting


def open_class(server: Server, students: int, questions: int = 20) -> tuple[str, dict[str, list[str]]]:
    """An open quiz's code, and for each student's link the labels of their parts."""
    code = server.api("POST", "/quizzes", {"topics": TOPICS[:2], "n": questions, "roster": roster(students)})["code"]
    links = server.api("PUT", f"/quizzes/{code}/online", {"state": "open"})["links"]
    labels = {
        version["code"]: [part["label"] for question in version["questions"] for part in question["parts"]]
        for version in server.api("GET", f"/quizzes/{code}")["versions"]
    }
    return code, {urlsplit(link["url"]).path: labels[link["paper"]] for link in links}


@dataclass
class Saves:
    """`acknowledged` has the last value that the server confirmed, by link and label. A student's values only rise."""

    seconds: list[float] = field(default_factory=list)
    acknowledged: dict[tuple[str, str], int] = field(default_factory=dict)
    failed: int = 0

    def milliseconds(self, share: float) -> float:
        return 1000 * sorted(self.seconds)[math.ceil(share * len(self.seconds)) - 1]


async def _student(port: int, link: str, labels: Sequence[str], every: float, until: float, saves: Saves) -> None:
    """A bare HTTP client, since a full one would take more of the two cores than the server does."""
    due = time.perf_counter() + random.uniform(0, every)
    try:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for value in range(1, 10**6):
            if due > until:
                break
            await asyncio.sleep(due - time.perf_counter())
            label = labels[value % len(labels)]
            body = json.dumps({label: [str(value)]})
            writer.write(
                f"POST {link}/answers HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 30)
            await reader.readexactly(int(head.lower().partition(b"content-length: ")[2].split()[0]))
            saves.seconds.append(time.perf_counter() - due)  # from when it was due, so that a stall counts in full
            if head.startswith(b"HTTP/1.1 200"):
                saves.acknowledged[link, label] = value
            else:
                saves.failed += 1
            due += every
        writer.close()
    except (OSError, EOFError):
        saves.failed += 1


def type_answers(server: Server, links: dict[str, list[str]], every: float, seconds: float) -> Saves:
    async def everybody() -> None:
        until = time.perf_counter() + seconds
        await asyncio.gather(*(_student(server.port, *each, every, until, saves) for each in links.items()))

    saves = Saves()
    asyncio.run(everybody())
    return saves


def saves_while_rendering(server: Server, links: dict[str, list[str]], seconds: float = 30) -> tuple[Saves, int]:
    """Everybody saves every 3 s while exams for 300 are drawn and printed without a break. Also counts those exams."""
    until = time.perf_counter() + seconds

    def render() -> int:
        exams = 0
        while time.perf_counter() < until:
            server.api("POST", "/quizzes", {"topics": TOPICS, "n": 20, "roster": roster(300), "formats": ["pdf"]})
            exams += 1
        return exams

    with ThreadPoolExecutor(1) as thread:
        rendering = thread.submit(render)
        return type_answers(server, links, 3, seconds), rendering.result()


def lost_when_killed(server: Server, links: dict[str, list[str]], seconds: float = 3) -> tuple[int, int]:
    """Kill the server amid saves and start another. Counts the answers acknowledged, and those of them that are gone."""
    with ThreadPoolExecutor(1) as thread:
        typing = thread.submit(type_answers, server, links, 0.5, seconds + 30)
        time.sleep(seconds)
        server.kill()
        saves = typing.result()
    with Server(server.db.parent) as again:
        pages = {link: again.http.get(link).text for link in links}
    lost = 0
    for (link, label), value in saves.acknowledged.items():
        shown = re.search(rf'name="answer\.{label}" value="(\d+)"', pages[link])
        lost += not shown or int(shown[1]) < value
    return len(saves.acknowledged), lost


def open_numeric_class(server: Server, students: int) -> dict[str, list[str]]:
    """Only the parts that are typed in a box, where a number can be read back from the page."""
    _, links = open_class(server, students, 5)
    typed = re.compile(r'class="box[^"]*" name="answer\.(\w+)"')
    return {link: sorted(set(typed.findall(server.http.get(link).text))) for link in links}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300, choices=range(1, 1001), metavar="N")
    parser.add_argument("--seconds", type=int, default=30, choices=range(3, 301), metavar="S")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        print(f"A 20-question quiz with both PDFs: {quiz_seconds(server):.2f} s (target 0.5 s)", flush=True)
        saves, exams = saves_while_rendering(server, open_class(server, asked.students)[1], asked.seconds)
        print(
            f"{asked.students} students saving every 3 s while {exams} exam(s) of 300 papers rendered: "
            f"{len(saves.seconds)} saves, {saves.failed} failed, median {saves.milliseconds(0.5):.0f} ms, "
            f"p95 {saves.milliseconds(0.95):.0f} ms (target 100 ms), slowest {saves.milliseconds(1):.0f} ms",
            flush=True,
        )
        acknowledged, lost = lost_when_killed(server, open_numeric_class(server, asked.students))
        print(f"Killed amid saves: {lost} of {acknowledged} acknowledged answers lost (target 0)")


if __name__ == "__main__":
    main()
