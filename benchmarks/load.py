"""A whole class saving answers at once: how long a save waits, and whether one is lost when the server is killed."""

import asyncio
import json
import math
import random
import re
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.classes import roster
from benchmarks.measuring import Measured, Stopwatch
from benchmarks.server import Server
from benchmarks.table import Row, Timing

TOPICS = ["cnn-size", "cnn-params", "convolution", "knn"]


def open_class(server: Server, students: int, questions: int = 20) -> dict[str, list[str]]:
    """Open a quiz. For each student's link, the labels of their parts."""
    code = server.api("POST", "/quizzes", {"topics": TOPICS[:2], "n": questions, "roster": roster(students)})["code"]
    links = server.api("PUT", f"/quizzes/{code}/online", {"state": "open"})["links"]
    labels = {
        version["code"]: [part["label"] for question in version["questions"] for part in question["parts"]]
        for version in server.api("GET", f"/quizzes/{code}")["versions"]
    }
    return {urlsplit(link["url"]).path: labels[link["paper"]] for link in links}


@dataclass
class Saves:
    """`acknowledged` has the last value that the server confirmed, by link and label. A student's values only rise."""

    seconds: list[float] = field(default_factory=list)
    acknowledged: dict[tuple[str, str], int] = field(default_factory=dict)
    failed: int = 0

    def percentile(self, share: float) -> float:
        return sorted(self.seconds)[math.ceil(share * len(self.seconds)) - 1]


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


def saves_while_rendering(server: Server, links: dict[str, list[str]], seconds: float) -> Saves:
    """Everybody saves every 3 s while exams for a class as large are drawn and printed without a break."""
    until = time.perf_counter() + seconds

    def render() -> None:
        order = {"topics": TOPICS, "n": 20, "roster": roster(len(links)), "formats": ["pdf"]}
        while time.perf_counter() < until:
            server.api("POST", "/quizzes", order)

    with ThreadPoolExecutor(1) as thread:
        rendering = thread.submit(render)
        saves = type_answers(server, links, 3, seconds)
        rendering.result()
    return saves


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
    links = open_class(server, students, 5)
    typed = re.compile(r'class="box[^"]*" name="answer\.(\w+)"')
    return {link: sorted(set(typed.findall(server.http.get(link).text))) for link in links}


def rows(students: int, seconds: float) -> Iterator[Row]:
    with Server(Path.cwd()) as server:
        links = open_class(server, students)
        with Stopwatch(server.process.pid) as watch:
            saves = saves_while_rendering(server, links, seconds)
        yield Row(
            f"95th percentile of saves by {students} students, while an exam prints",
            {"HTTP": Timing(warm=[Measured(saves.percentile(0.95), watch.measured.megabytes)])},
            [f"{saves.failed} of {len(saves.seconds):,} failed", "target 0.1 s"],
            failed=saves.failed > 0,
        )
        acknowledged, lost = lost_when_killed(server, open_numeric_class(server, students))
        remark = f"{lost} of {acknowledged:,} acknowledged answers lost"
        yield Row("Kill the server amid saves, and restart", {}, [remark], failed=lost > 0 or not acknowledged)
