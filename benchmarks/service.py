"""How quick and how safe the web service is.

It starts its own server on loopback, with a store in a temporary folder, and talks to nothing else.
"""

import asyncio
import json
import math
import os
import random
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import httpx

import quizgen
from benchmarks.measuring import Bench, Measured, Row, watching

TOPICS = ["cnn-size", "cnn-params", "convolution", "knn"]
STUDENTS = 300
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


def whole_quiz(server: Server, topics: Sequence[str]) -> None:
    """From asking for a 20-question quiz to having its paper and its key."""
    made = server.api("POST", "/quizzes", {"topics": topics, "n": 20, "formats": ["pdf"]})
    assert [server.http.get(file["url"]).content[:4] for file in made["files"]] == [b"%PDF"] * 2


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


def rows(bench: Bench) -> Iterator[Row]:
    with Server(bench.folder) as server:
        for _ in range(3):  # until the server has finished starting
            whole_quiz(server, TOPICS)
        runs = sorted(bench.call(whole_quiz, server, TOPICS[:1]).seconds for _ in range(3 * bench.repeats))
        yield Row("20 `cnn-size` questions, both PDFs", "HTTP", Measured(runs[len(runs) // 2]), "target 0.5 s")
        names = quizgen.catalogue().topic_names()
        mixed = bench.median(lambda: bench.call(whole_quiz, server, random.sample(names, 5)))
        yield Row("20 questions from 5 random topics", "HTTP", mixed)
        given = {"template": "cnn-size/layer", "given": {"input": 224, "kernel": 7}}
        yield Row("Solve", "HTTP", bench.median(bench.call, server.api, "POST", "/solve", given))
        yield Row("Topics", "HTTP", bench.median(bench.call, server.api, "GET", "/topics"))
        with watching(server.process.pid) as peaks:
            saves, _ = saves_while_rendering(server, open_class(server, STUDENTS)[1])
        p95 = Measured(saves.milliseconds(0.95) / 1000, max(peaks))
        remark = f"target 0.1 s; {saves.failed} of {len(saves.seconds):,} failed"
        yield Row(f"95th percentile of saves, {STUDENTS} students, while an exam prints", "HTTP", p95, remark)
        started = time.perf_counter()
        acknowledged, lost = lost_when_killed(server, open_numeric_class(server, STUDENTS))
        whole = Measured(time.perf_counter() - started)
        yield Row(
            "Kill the server amid saves, and restart",
            "HTTP",
            whole,
            f"{lost} of {acknowledged:,} acknowledged answers lost",
        )
