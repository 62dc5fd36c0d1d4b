"""The service outlives the process that does its long work."""

import os
import signal

import pytest

from benchmarks.server import Server

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX")

FATAL = """
import os, signal
from pathlib import Path
from quizgen.authoring import *


class One(Givens):
    a: Positive


def named(draw):
    Path("worker.pid").write_text(str(os.getpid()))
    return One(a=draw.integer(1, 99))


@template("mine/named", title="Names its process", draw=named)
def one(given: One) -> Question:
    return Question(f"Take {given.a}.", parts=[Number("a", "Which?", given.a)], solution=["That."])


@template("mine/fatal", title="Kills its process", draw=lambda draw: os.kill(os.getpid(), signal.SIGKILL))
def fatal(given: One) -> Question:
    raise AssertionError
"""


def test_a_killed_worker_fails_its_own_work_and_is_replaced(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "fatal.py").write_text(FATAL)
    order = {"templates": ["mine/named"], "roster": [{"name": "Ada"}], "formats": ["html"]}
    with Server(tmp_path, "--templates", "templates", "--workers", "1") as server:
        first = server.api("POST", "/quizzes", order)
        (link,) = server.api("PUT", f"/quizzes/{first['code']}/online", {"state": "open"})["links"]

        failed = server.http.post("/api/v1/quizzes", json={"templates": ["mine/fatal"]})
        assert failed.status_code == 503 and "Try again" in failed.text
        assert server.http.post(f"{link['url']}/answers", json={"1": ["5"]}).status_code == 200
        assert "Take" in server.http.get(first["files"][0]["url"]).text
        second = server.api("POST", "/quizzes", order)

        os.kill(int((tmp_path / "worker.pid").read_text()), signal.SIGKILL)
        reply = server.http.post("/api/v1/quizzes", json=order)
        if reply.status_code == 503:  # it was handed over while the process was dying
            reply = server.http.post("/api/v1/quizzes", json=order)
        codes = [each["code"] for each in (reply.json(), second, first)]
        assert [each["code"] for each in server.api("GET", "/quizzes")] == codes
    assert "Traceback" not in server.log.read_text()
