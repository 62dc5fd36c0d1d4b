"""The docs' commands and examples run, and the reference pages list everything."""

import csv
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main
from typer.testing import CliRunner

import quizgen
from quizgen.cli.app import app
from quizgen.questions.posed import key_text
from quizgen.quizzes.blueprint import Blueprint, Entry, Section, Words

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def fill_in(code, path):
    """What the marker does between two commands. The content of a sheet decides how it is read, not its ending."""
    rows = [
        {"paper": paper.code}
        | {
            label: "0 pts" if part.kind == "written" else key_text(part)
            for number, item in enumerate(paper.items, 1)
            for label, part, _ in item.labelled(number)
        }
        for paper in quizgen.load(code).papers
    ]
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_the_commands_run(page):
    Path("class.csv").write_text("Name,ID\nInés Muñoz,0042\nSam Park,0043\n", encoding="utf-8")
    quizgen.make("cnn-size", n=3, roster="class.csv", formats=())
    lines = [line[2:] for block in blocks(page, "console") for line in block.splitlines() if line.startswith("$ ")]
    for line in lines:
        code = next(each.code for each in quizgen.list_quizzes() if each.kind == "quiz")
        program, *arguments = shlex.split(line.replace("CODE", code), comments=True)
        if program == "echo":
            Path(arguments[2]).write_text(arguments[0])
        elif program == "quizgen" and arguments[0] != "serve":  # the web tests start the server
            result = CliRunner().invoke(app, arguments + ["--draws", "60"] * (arguments[0] == "check"))
            assert result.exit_code == 0, (line, result.output, result.exception)
            if arguments[0] == "responses":
                fill_in(code, arguments[-1])
    assert lines


def test_the_authoring_guides_examples_pass_check():
    Path("own").mkdir()
    Path("own/frames.py").write_text(blocks(DOCS / "authoring.md", "python")[0], encoding="utf-8")
    Path("own/dropout.toml").write_text(blocks(DOCS / "authoring.md", "toml")[0], encoding="utf-8")
    assert [(each.template, each.faults) for each in quizgen.check("own", draws=300)] == [
        ("my-course/dropout", []),
        ("my-course/frames", []),
    ]
    answers = quizgen.solve("my-course/frames", {"seconds": 10, "rate": 25, "every": 4}, templates="own").answers
    assert answers == {"total": 250, "kept": 62}
    exec(blocks(DOCS / "authoring.md", "python")[1], names := {})
    assert "<circle" in names["figure"].svg


def test_the_python_examples_run():
    for example in blocks(DOCS / "python.md", "python"):
        Path("example.py").write_text(example, encoding="utf-8")
        subprocess.run([sys.executable, "example.py"], check=True, capture_output=True)
    assert len(quizgen.list_quizzes()) == 2


def test_the_python_page_has_every_public_name():
    assert not [
        name for name in quizgen.__all__ if name not in (DOCS / "python.md").read_text() or not getattr(quizgen, name)
    ]


def test_the_blueprint_page_has_a_working_example_and_every_key():
    Path("exam.toml").write_text(blocks(DOCS / "blueprints.md", "toml")[0])
    assert quizgen.make(blueprint="exam.toml", formats=()).quiz.papers[0].points == 10
    keys = {key for model in (Blueprint, Section, Entry, Words) for key in model.model_fields} - {"section", "words"}
    assert keys <= set(re.findall(r"`(\w+)`", (DOCS / "blueprints.md").read_text()))


def test_the_command_reference_has_every_option():
    sections = dict(re.findall(r"## (\S+)\n\n```text(.*?)```", (DOCS / "commands.md").read_text(), re.DOTALL))
    for name, command in typer.main.get_command(app).commands.items():
        options = [each for param in command.params if not getattr(param, "hidden", False) for each in param.opts]
        assert all(option in sections[name] for option in options if option.startswith("--")), name


def test_the_catalogue_has_every_template_and_the_course_map_names_only_real_ones(catalogue):
    ids = {template.id for topic in catalogue.topics() for template in topic.templates}
    listed = {id for page in DOCS.glob("catalogue/*.md") for id in re.findall(r"## `(.+)`", page.read_text())}
    assert listed == ids
    assert set() < set(re.findall(r"`([\w-]+/[\w-]+)`", (DOCS / "course-map.md").read_text())) <= ids


def test_links_lead_somewhere():
    for page in PAGES:
        text = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", text):
            assert (page.parent / target).exists(), (page.name, target)
