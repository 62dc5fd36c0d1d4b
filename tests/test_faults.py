"""Kills, interruptions and a full disk leave no half quiz and no half-written file."""

import json
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import quizgen
from tests.pdfs import page_texts
from tests.stores import STORE, back_to_the_first_revision, sql

resource = pytest.importorskip("resource", reason="needs POSIX")

MAKE = ["make", "--topic=cnn-size", "--n=6", "--versions=40", "--seed=1", "--format", "json", "--out=out"]

# Runs the command, and kills it just before its Nth SQL statement, commit or file operation.
KILLED_AT = """
import os, signal, sys
from sqlalchemy import Engine, event
from quizgen.__main__ import main

left = int(sys.argv.pop(1))
def step(*_):
    global left
    left -= 1
    if left == 0:
        os.kill(os.getpid(), signal.SIGKILL)
event.listen(Engine, "before_cursor_execute", step)
event.listen(Engine, "commit", step)
sys.addaudithook(lambda name, args: step() if name in ("os.rename", "os.link") else None)
try:
    main()
finally:
    print(-left, file=sys.stderr)
"""

# Runs the command, and signals it as its sixth paper is put in place. Ctrl-C reaches the workers too, and a kill does not.
INTERRUPTED = """
import os, signal, sys
from quizgen.__main__ import main

how = int(sys.argv.pop(1))
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell starts background jobs with it ignored
def interrupt(name, args):
    if name == "os.rename" and "paper-006" in str(args[1]):
        (os.killpg if how == signal.SIGINT else os.kill)(os.getpid(), how)
sys.addaudithook(interrupt)
main()
"""


def killed_at(step, arguments):
    """With step 0 the command runs to its end, and this returns its number of steps."""
    result = subprocess.run([sys.executable, "-c", KILLED_AT, str(step), *arguments], capture_output=True, text=True)
    assert result.returncode == (-signal.SIGKILL if step else 0), result.stderr
    return None if step else int(result.stderr.split()[-1])


def assert_whole(versions, questions):
    for listing in quizgen.list_quizzes():
        assert [len(paper.items) for paper in quizgen.load(listing.code).papers] == [questions] * versions
    if STORE.exists():
        assert sql("PRAGMA integrity_check") == [("ok",)]
    for path in Path("out").glob("*/*"):
        assert json.loads(path.read_text()) if path.suffix == ".json" else page_texts(path)


def remove_store():
    for path in Path().glob("quizgen.db*"):
        path.unlink()


def test_a_kill_while_the_store_is_created_or_written_leaves_it_whole(cli):
    steps = killed_at(0, MAKE)
    for step in [*random.Random(1).sample(range(1, steps - 4), 3), steps - 4, steps - 1, steps]:
        remove_store()
        killed_at(step, MAKE)
        assert_whole(40, 6)
    cli(*MAKE)
    assert len(quizgen.list_quizzes()) == 2


def test_a_kill_while_marking_stores_all_of_the_file_or_none(cli):
    quiz = quizgen.make("cnn-size", n=1, sample_roster=30, formats=()).quiz
    label = next(quiz.papers[0].items[0].labelled(1))[0]
    Path("sheet.csv").write_text("\n".join([f"paper,{label}", *(f"{paper.code},-" for paper in quiz.papers)]))
    unmarked, mark = STORE.read_bytes(), ["mark", quiz.code, "sheet.csv"]
    steps = killed_at(0, mark)
    for step in [random.Random(2).randrange(1, steps - 2), steps - 2, steps - 1, steps]:
        remove_store()
        STORE.write_bytes(unmarked)
        killed_at(step, mark)
        assert len(quizgen.marks(quiz.code).papers) in (0, 30)
        assert_whole(30, 1)
    assert len(cli.json(*mark)["papers"]) == 30


def test_a_kill_during_an_upgrade_loses_nothing_and_the_upgrade_then_succeeds():
    quiz = quizgen.make("cnn-size", n=2, sample_roster=3, formats=()).quiz
    back_to_the_first_revision()
    old = STORE.read_bytes()
    steps = killed_at(0, ["list"])
    for step in random.Random(3).sample(range(4, steps - 2), 3):
        remove_store()
        STORE.write_bytes(old)
        killed_at(step, ["list"])
        assert quizgen.load(quiz.code) == quiz
        assert_whole(3, 2)
        backup = sql("SELECT code, version_num FROM quizzes, alembic_version", "quizgen.db.0001.backup")
        assert backup == [(quiz.code, "0001")]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_interrupted_printing_leaves_whole_files_and_no_worker_and_export_finishes_the_same_papers(cli, how):
    make = ["make", "--topic", "cnn-size", "--n", "2", "--versions", "12", "--seed", "1", "--out", "out"]
    line = [sys.executable, "-c", INTERRUPTED, str(how.value), *make]
    # This returns only once every worker has let go of the pipes.
    stopped = subprocess.run(line, capture_output=True, text=True, start_new_session=True, timeout=300)
    (listing,) = quizgen.list_quizzes()
    assert stopped.returncode != 0 and "Traceback" not in stopped.stderr
    assert how == signal.SIGKILL or f"quizgen export {listing.code}" in stopped.stderr
    assert_whole(12, 2)
    early = {path: path.read_bytes() for path in Path("out").glob("papers/paper-*")}
    cli("export", listing.code, "--out", "out")
    assert 0 < len(early) < len(list(Path("out").glob("papers/paper-*"))) == 12
    assert all(path.read_bytes() == content for path, content in early.items())


def with_room(size):
    """A limit on file size fails writes as a full disk does."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("earlier_quizzes", [0, 1])
def test_a_full_disk_stores_nothing_and_the_same_command_then_succeeds(cli, earlier_quizzes):
    earlier = [quizgen.make("cnn-size", n=6, versions=40, formats=()).quiz for _ in range(earlier_quizzes)]
    assert "The store quizgen.db cannot be used" in cli(*MAKE, code=2, preexec_fn=with_room(40_000)).stderr
    assert [quizgen.load(listing.code) for listing in quizgen.list_quizzes()] == earlier
    cli(*MAKE)
    assert_whole(40, 6)


def test_a_full_disk_leaves_no_half_written_file(cli):
    code = quizgen.make("cnn-size", n=6, versions=40, formats=()).code
    failed = cli("export", code, "--format", "json", "--out", "out", code=2, preexec_fn=with_room(40_000))
    assert "Cannot write to the folder out" in failed.stderr
    assert [path.name for path in Path("out").rglob("*") if path.is_file()] == [".quizgen-files"]
