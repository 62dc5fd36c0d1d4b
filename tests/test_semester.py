"""One semester as a new user lives it: an empty folder, an installed wheel, and the commands that the docs give."""

import csv
import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import httpx

from tests.installing import from_a_wheel, installed, run
from tests.pdfs import page_texts

MIDTERM = """
title = "Midterm"
templates = "templates"

[[section]]
questions = [
  { template = "my-course/epochs", points = 4 },
  { topic = "cnn-params", points = 2, style = "choice" },
  { written = "Why pool?", answer = "To shrink the map.", points = 4, reuse = true },
]
"""


def write_csv(path, rows):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def read_csv(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_one_semester():
    command = installed(from_a_wheel)

    def quizgen(*arguments):
        return json.loads(run(*command, *arguments, "--json"))

    def file_of(made, start):
        (path,) = [Path(path) for path in made["files"] if Path(path).name.startswith(start)]
        return path

    weekly = quizgen("make", "--topic", "cnn-size", "--n", 5, "--title", "Week 1")

    run(*command, "new", "my-course/epochs")
    assert quizgen("check", "templates", "--draws", 100)[0]["faults"] == []

    bank = quizgen(
        *("bank", "--template", "my-course/epochs", "--template", "knn/classify", "--templates", "templates"),
        *("--variants", 5, "--format", "moodle", "--format", "canvas"),
    )
    assert len(ElementTree.parse(file_of(bank, "moodle")).findall("question[@type='cloze']")) == 10
    assert "imsmanifest.xml" in zipfile.ZipFile(file_of(bank, "canvas")).namelist()

    Path("midterm.toml").write_text(MIDTERM)
    students = [[f"Number{n}, Student", 900 + n, f"{n:05}", f"u{n}", "A"] for n in range(120)]
    write_csv("class.csv", [["Student", "ID", "SIS User ID", "SIS Login ID", "Section"], *students])
    midterm = quizgen(
        "make", "--blueprint", "midterm.toml", "--roster", "class.csv", "--large-print", "00007", "--seed", 1
    )
    code = midterm["code"]
    late = quizgen("add", code, "--student", "Ada Okafor", "--id", "01500")
    assert "Ada Okafor" in page_texts(file_of(late, "paper-121"))[0]
    assert len(page_texts(file_of(midterm, "paper-008"))) > len(page_texts(file_of(midterm, "paper-009")))

    papers = quizgen("key", code)["versions"]
    make_up = quizgen("key", quizgen("make", "--avoid", code)["code"])["versions"][0]
    assert make_up["questions"][0]["given"] not in [paper["questions"][0]["given"] for paper in papers]

    run(*command, "responses", code, "--out", "responses.csv")
    rows = read_csv("responses.csv")
    for row, paper in zip(rows[1:], papers[1:], strict=True):  # the first student is absent
        row |= {part["label"]: part["key"] for question in paper["questions"] for part in question["parts"]}
        row |= {"1a": "0", "3": "3 pts"}
    write_csv("responses.csv", [rows[0].keys(), *(row.values() for row in rows)])
    assert [(paper["score"], paper["out_of"]) for paper in quizgen("mark", code, "responses.csv")["papers"]] == [
        (7, 10)
    ] * 120

    run(*command, "correct", code, "1a", "--full-marks", "--reason", "It was unclear", "--apply")
    grades = read_csv(quizgen("gradebook", code, "--format", "canvas")["files"][0])
    scores = {row["SIS User ID"]: float(row["Midterm"]) for row in grades if row["SIS User ID"]}
    assert len(scores) == 120 and set(scores.values()) == {9} and "00000" not in scores and "01500" in scores

    with subprocess.Popen([*command, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            link = urlsplit(server.stdout.readline().split()[1])
            with httpx.Client(
                base_url=f"http://{link.netloc}", trust_env=False, follow_redirects=True, timeout=60
            ) as web:
                instructor = {"Authorization": f"Bearer {link.fragment.removeprefix('secret=')}"}
                shared = web.post("/practice", data={"pick": "cnn-size"}, headers=instructor)
                question = web.get(re.search(r"/practise/[\w-]+", shared.text)[0])
            assert question.status_code == 200 and "<form" in question.text
        finally:
            server.terminate()

    shutil.rmtree("templates")
    reprint = quizgen("export", weekly["code"], "--out", "reprint")
    assert [Path(path).read_bytes() for path in reprint["files"]] == [
        Path(path).read_bytes() for path in weekly["files"]
    ]
