import json
import os
import shutil
import stat
import subprocess
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import quizgen
from quizgen.store import database, tables
from tests.stores import STORE, back_to_the_first_revision, sql


def make(**options):
    return quizgen.make("cnn-size", **{"n": 3, "formats": ()} | options)


def test_a_quiz_comes_back_whole():
    made = quizgen.make("all", n=60, versions=2, formats=())
    assert quizgen.load(made.code.lower()) == made.quiz
    assert quizgen.load(made.quiz.papers[1].code).papers == made.quiz.papers[1:]


def test_a_reprint_is_the_same_bytes_after_the_template_has_gone():
    quizgen.new("mine/epochs")
    made = quizgen.make("mine", n=2, templates="templates", formats=["pdf", "html", "json"], out="first")
    shutil.rmtree("templates")
    again = quizgen.export_quiz(made.code, ["pdf", "html", "json"], out="again")
    assert [path.read_bytes() for path in again.files] == [path.read_bytes() for path in made.files]


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_only_its_owner_can_read_the_store_and_its_journal():
    STORE.touch(0o666)
    make()
    with database.writing(STORE):
        assert {stat.S_IMODE(path.stat().st_mode) for path in Path().glob("quizgen.db*")} == {0o600}


def test_reading_never_creates_a_store(cli):
    code = make(db="elsewhere.db").code
    assert cli.json("list") == []
    for command in ("show", "key", "export"):
        assert "no store" in cli(command, code, code=2).stderr
    assert [path.name for path in Path().iterdir()] == ["elsewhere.db"]
    assert code in cli("list", env=os.environ | {"QUIZGEN_DB": "elsewhere.db"}).stdout


@pytest.mark.parametrize("kind", ["text", "another database", "newer"])
def test_a_store_that_is_not_ours_or_is_newer_is_refused_and_left_alone(kind):
    if kind == "text":
        STORE.write_text("Dear diary, " * 50)
    elif kind == "another database":
        sql("CREATE TABLE quizzes (id)")
    else:
        make()
        sql("UPDATE alembic_version SET version_num = '9999'")
    before = STORE.read_bytes()
    for use in (make, quizgen.list_quizzes):
        with pytest.raises(quizgen.QuizgenError, match="newer quizgen" if kind == "newer" else "not a quizgen store"):
            use()
    assert STORE.read_bytes() == before


def test_the_migrations_build_the_tables_that_the_code_expects():
    make()
    with database.reading(STORE) as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_a_taken_code_is_replaced(monkeypatch):
    first = make()
    monkeypatch.setattr("quizgen.quizzes.dealing.new_code", lambda: first.code)
    second = make(versions=2)
    assert len({first.code, *(paper.code for paper in second.quiz.papers)}) == 3
    assert quizgen.load(first.code) == first.quiz


def test_eight_commands_at_once_on_a_new_store_all_succeed(cli):
    line = [*cli.line, "make", "--topic", "cnn-size", "--versions", "5", "--format", "json", "--json"]
    running = [subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) for _ in range(8)]
    outputs = [process.communicate() for process in running]
    assert [process.returncode for process in running] == [0] * 8, outputs
    assert {each.code for each in quizgen.list_quizzes()} == {json.loads(out)["code"] for out, _ in outputs}


def upgraded_store():
    """A quiz from before the newest revision, and the backup that opening the store then made."""
    old = make(roster=[quizgen.Student("Ada Quillon", "7")])
    back_to_the_first_revision()
    quizgen.list_quizzes()
    return old, Path("quizgen.db.0001.backup")


@pytest.mark.parametrize("whole", [True, False])
def test_deleting_takes_the_backup_that_holds_the_same_data_and_says_so_first(whole):
    old, backup = upgraded_store()
    quizgen.delete(make().code, apply=True)
    asked = {"code": old.code} if whole else {"student": "7"}
    assert backup.name in quizgen.delete(**asked).notices[0] and b"Quillon" in backup.read_bytes()
    quizgen.delete(**asked, apply=True)
    assert [path.name for path in Path().iterdir() if b"Quillon" in path.read_bytes()] == []


def test_deleting_names_a_users_own_backup_and_leaves_it_alone():
    old, backup = upgraded_store()
    own = Path(shutil.copy(backup, "quizgen.db.june.backup"))
    notice = quizgen.delete(old.code, apply=True).notices[0]
    assert own.name in notice and "left alone" in notice
    assert own.exists() and not backup.exists()
