import json
import os
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
import typer.main

import quizgen
from quizgen.cli.app import app
from quizgen.jobs.browsing import parse_givens


def test_make_ends_with_what_it_wrote_and_the_code_which_the_other_commands_take(cli):
    *lines, last = cli(
        "make", "--topic", "cnn-size", "--n", 3, "--title", "Week 3", "--seed", "not-shown"
    ).stdout.splitlines()
    code = last.removeprefix("Code: ")
    assert sorted(line.strip() for line in lines if line.endswith(".pdf")) == sorted(map(str, Path().glob("*/*/*.pdf")))
    assert len(list(Path().glob("*/*/*.pdf"))) == 2
    assert code in cli("list").stdout
    shown, key = cli("show", code).stdout, cli("key", code.lower()).stdout
    assert "Week 3" in shown and "not-shown" not in shown
    assert all(
        part["key"] in key
        for question in cli.json("key", code)["versions"][0]["questions"]
        for part in question["parts"]
    )


def test_json_has_its_documented_fields_and_its_givens_solve_again(cli):
    topic = cli.json("topics", "cnn-size")[0]
    assert topic["topic"] == "cnn-size" and {"id", "title", "kind"} <= topic["templates"][0].keys()
    made = cli.json(
        "make", "--template", "cnn-params/layer", "--style", "choice", "--seed", 7, "--format", "json", "--out", "o"
    )
    assert (made["seed"], made["files"]) == ("7", ["o/keys/quiz.json"])
    quiz = json.loads(Path("o/keys/quiz.json").read_text())
    assert quiz["code"] == made["code"] and quiz["versions"][0]["student"] is None
    (question,) = quiz["versions"][0]["questions"]
    assert [part["label"] for part in question["parts"]] == ["1a", "1b"]
    assert sum(part["points"] for part in question["parts"]) == question["points"]
    last = question["parts"][-1]
    assert last["options"]["ABCD".index(last["key"])] == str(question["answers"]["parameters"])
    Path("given.json").write_text(json.dumps(question["given"]), encoding="utf-16")
    assert cli.json("solve", question["template"], "--given", "given.json") == {"answers": question["answers"]}


def test_preview_and_solve_show_the_working(cli):
    assert "Common wrong answers" in cli("preview", "cnn-size/network", "--seed", 1).stdout
    solved = cli(
        "solve", "cnn-size/layer", "--given", "-", input='{"input": 28, "kernel": 3, "padding": 1, "stride": 2}'
    )
    assert "⌊(28 + 2 ⋅ 1 − 3)/2⌋ + 1 = 13 + 1 = 14" in solved.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("make --topic cnn-sizes", "Did you mean 'cnn-size'?"),
        ("make --topic cnn", "Did you mean 'cnn-forward', 'cnn-params' or 'cnn-size'?"),
        ("preview my-course/epochs", "with --templates"),
        ("make --template cnn-size/layr", "Did you mean 'cnn-size/layer'?"),
        ("make --topic cnn-size --n 0", "must be from 1 to 2,000"),
        ("make --topic cnn-size --versions 99999999", "must be from 1 to 10,000"),
        ("make --topic cnn-size --n 2000 --versions 9000", "limit of 500,000"),
        ("make --topic cnn-size --format pfd", "Did you mean 'pdf'?"),
        ("bank --topic cnn-size --format pdf --out bank", "not printed as papers"),
        ("make --template activations/why-relu --n 2000 --out quiz", "distinct questions"),
        ("make", "--topic, --template or --blueprint"),
        ("key ACEF-HJK0", "never contain '0'"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_leaves_nothing(cli, arguments, message):
    result = cli(*arguments.split(), "--json", code=2)
    assert message in result.stderr and result.stdout == ""
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"input": 5,', "not valid JSON"),
        ("[5, 3]", "JSON object with the fields: input, kernel"),
        ('{"input": 5, "kernal": 3}', "Did you mean 'kernel'"),
        ('{"input": 5, "kernel": 3, "kernel": 5}', "given twice"),
        ('{"input": 5, "kernel": 2.5}', "'kernel #1' is 2.5"),
        ('{"input": 5, "kernel": true}', "whole number"),
        ('{"input": [5, 5, 5], "kernel": 3}', "two for height and width"),
        ('{"input": 1e300, "kernel": 3}', "limit"),
        ('{"input": NaN, "kernel": 3}', "limit"),
        pytest.param('{"input": ' + "[" * 50 + "]" * 50 + "}", "nested", id="deep"),
        pytest.param("[" * 100_000, "nested", id="deeper"),
        pytest.param('{"input": [' + "1," * 30_000 + "1]}", "20,000 values", id="long"),
    ],
)
def test_malformed_givens_name_their_fault(text, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        quizgen.solve("cnn-size/layer", parse_givens(text.encode(), "given.json"))


def test_without_pango_the_message_gives_the_install_line_and_html_still_works(cli):
    Path("broken/weasyprint").mkdir(parents=True)
    Path("broken/weasyprint/__init__.py").write_text("print('advice'); raise OSError('cannot load library libpango')")
    environment = os.environ | {"PYTHONPATH": str(Path("broken").resolve())}
    failed = cli("make", "--topic", "cnn-size", "--json", code=2, env=environment)
    assert "Install it with: " in failed.stderr and "pango" in failed.stderr and failed.stdout == ""
    (stored,) = quizgen.list_quizzes()
    assert f"quizgen export {stored.code}" in failed.stderr
    assert ".html" in cli("export", stored.code, "--format", "html", env=environment).stdout


def test_long_work_shows_progress_on_a_terminal(cli):
    ours, theirs = pty.openpty()
    line = [*cli.line, "make", "--topic", "cnn-size", "--n", "4", "--versions", "12", "--json"]
    script = "import quizgen.cli.console as c, quizgen.__main__ as m; c._QUIET_SECONDS = 0; m.main()"
    process = subprocess.Popen(
        [line[0], "-c", script, *line[3:]], stderr=theirs, stdout=subprocess.PIPE, env=os.environ | {"TERM": "xterm"}
    )
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(ours, 4096):
            shown += chunk
    assert b"Printing" in shown and json.loads(process.communicate()[0])["code"]


def test_a_bank_does_not_grow_when_its_format_is_refused(cli):
    bank = quizgen.bank(template="cnn-size/layer", variants=2, formats=()).quiz
    assert "not printed" in cli("add", bank.code, "--variants", 2, "--format", "html", code=2).stderr
    assert quizgen.load(bank.code) == bank


def test_every_commands_help_has_an_example():
    for name, command in typer.main.get_command(app).commands.items():
        assert f"quizgen {name}" in command.help.split("Example")[1]


def test_help_loads_no_heavy_library(cli):
    imported = cli("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "typer" in imported
    assert not [
        name for name in ("weasyprint", "sqlalchemy", "pydantic", "rich.console", "fastapi") if name in imported
    ]
