"""Question banks over HTTP, and the processes that share the work on them."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import quizgen
from benchmarks.server import Server

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="work is forked only on Linux")

TEMPLATES = """
import os, signal, time
from pathlib import Path
from quizgen.authoring import *


class One(Givens):
    a: Positive


def asking(id, act):
    def draw(draw):
        act()
        return One(a=draw.integer(1, 10**6))

    @template(id, title="One number", draw=draw)
    def one(given: One) -> Question:
        return Question(f"Take {given.a}.", parts=[Number("a", "Which?", given.a)], solution=["That."])

    return one


def wait():
    Path(f"{os.getpid()}.pid").touch()
    while Path("hold").exists():
        time.sleep(0.01)


first, second = asking("held/first", wait), asking("held/second", wait)
fatal = asking("mine/fatal", lambda: os.kill(os.getpid(), signal.SIGKILL))
"""
HELD = {"kind": "bank", "ask": ["held/first"], "versions": "5"}


@pytest.fixture
def own_server(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "own.py").write_text(TEMPLATES)
    with Server(tmp_path, "--templates", "templates", "--workers", "2") as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It never happened.")


def drawing(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


def status(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def parent_of(pid):
    return int(status(pid)[1])


def is_running(pid):
    try:
        return status(pid)[0] != "Z"
    except OSError:
        return False


def test_it_makes_the_bank_that_the_library_makes(server):
    ids = ["cnn-size/layer", "softmax/loss"]
    made = server.api("POST", "/banks", {"templates": ids, "variants": 160, "seed": 7, "formats": ["moodle"]})
    direct = quizgen.bank(template=ids, variants=160, seed=7, formats=()).quiz
    fetched = server.api("GET", f"/quizzes/{made['code']}")["versions"]
    assert [[each["given"] for each in version["questions"]] for version in fetched] == [
        [item.variant.givens for item in paper.items] for paper in direct.papers
    ]
    (file,), (again,) = made["files"], quizgen.export_quiz(made["code"], "moodle", db=server.db).files
    assert file["name"].startswith("keys/") and server.http.get(file["url"]).content == again.read_bytes()
    server.api("DELETE", f"/quizzes/{made['code']}")


def test_a_class_printed_at_once_has_the_files_and_notices_that_the_library_gives(server):
    order = {"templates": ["scarce/three"], "versions": 4, "formats": ["PDF", "json"]}
    made = server.api("POST", "/quizzes", order)
    again = quizgen.export_quiz(made["code"], order["formats"], db=server.db)
    sent = {file["name"]: server.http.get(file["url"]).content for file in made["files"]}
    server.api("DELETE", f"/quizzes/{made['code']}")  # other tests practise this template
    assert sent == {f"{file.parent.name}/{file.name}": file.read_bytes() for file in again.files}
    assert sum("ran short of variants" in notice for notice in made["notices"]) == 1


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "topics"),
        ({"topics": ["knn"], "variants": 0}, "variants"),
        ({"topics": ["knn"], "versions": 2}, "versions"),
        ({"topics": ["knn"], "formats": ["moodel"]}, "formats.0"),
        ({"topics": ["knn"], "formats": ["pdf"]}, "formats"),
        ({"blueprint": 'templates = "."\n[[section]]\nquestions = [{topic = "knn"}]'}, "blueprint"),
    ],
)
def test_a_refused_bank_names_its_field_and_is_not_stored(server, body, field):
    before = server.api("GET", "/quizzes?limit=1")
    reply = server.http.post("/api/v1/banks", json=body)
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, field)
    assert "--" not in reply.text and "'quizgen " not in reply.text
    assert server.api("GET", "/quizzes?limit=1") == before


@linux_only
def test_a_bank_is_drawn_on_two_cores_and_outlives_another_jobs_death(own_server, tmp_path):
    (tmp_path / "hold").touch()
    with ThreadPoolExecutor() as threads:
        bank = threads.submit(own_server.api, "POST", "/banks", {"topics": ["held"], "variants": 200})
        try:
            until(lambda: len(drawing(tmp_path)) >= 2)
            failed = own_server.http.post("/api/v1/quizzes", json={"templates": ["mine/fatal"]})
        finally:
            (tmp_path / "hold").unlink()
    assert failed.status_code == 503 and "Try again" in failed.text
    assert len(bank.result()["papers"]) == 200


@linux_only
def test_when_the_process_that_handed_work_on_is_killed_the_work_dies_and_the_next_succeeds(own_server, tmp_path):
    (tmp_path / "hold").touch()
    task = own_server.http.post("/new", data=HELD).headers["location"]
    until(lambda: drawing(tmp_path))
    (job,) = drawing(tmp_path)
    os.kill(parent_of(parent_of(job)), signal.SIGKILL)
    until(lambda: own_server.http.get(f"{task}/progress").json()["finished"] and not is_running(job))
    assert "Try again" in own_server.http.get(task).text
    code = own_server.api("POST", "/banks", {"templates": ["cnn-size/layer"], "variants": 2})["code"]
    assert [each["code"] for each in own_server.api("GET", "/quizzes")] == [code]


@linux_only
def test_a_stopped_bank_is_not_stored(own_server, tmp_path):
    (tmp_path / "hold").touch()
    task = own_server.http.post("/new", data=HELD).headers["location"]
    own_server.http.post(f"{task}/stop")
    own_server.api("POST", "/quizzes", {"templates": ["cnn-size/layer"]})  # it follows the stop down the same pipe
    (tmp_path / "hold").unlink()
    until(lambda: own_server.http.get(f"{task}/progress").json()["finished"])
    assert "It was stopped." in own_server.http.get(task).text
    assert [each["kind"] for each in own_server.api("GET", "/quizzes")] == ["quiz"]


@linux_only
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_no_process_goes_on_drawing_after_the_server_has_ended(own_server, tmp_path, how):
    (tmp_path / "hold").touch()
    own_server.http.post("/new", data=HELD)
    until(lambda: drawing(tmp_path))
    os.kill(own_server.process.pid, how)
    until(lambda: not any(map(is_running, drawing(tmp_path))))
    assert quizgen.list_quizzes(db=own_server.db) == []
