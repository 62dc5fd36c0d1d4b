import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from benchmarks.server import Server

# Everything that must not reach a student is a word or a number that stands nowhere else.
PLANTED = """
from quizgen.authoring import *


class Sum(Givens):
    a: Positive


@template("planted/sum", title="HIDDEN-TITLE", draw=lambda draw: Sum(a=draw.integer(100, 899)))
def total(given: Sum) -> Question:
    part = Number("total", "What is the total?", 73914000 + given.a, mistakes={"HIDDEN-DIAGNOSIS.": 58213000 + given.a})
    return Question(f"The offset is {given.a}.", parts=[part], solution=["HIDDEN-SOLUTION"])


@template("scarce/three", title="Three only", draw=lambda draw: Sum(a=draw.integer(1, 3)), few_variants="A test.")
def three(given: Sum) -> Question:
    return Question(f"The offset is {given.a}.", parts=[Number("total", "And 40 more?", 40 + given.a)], solution=["Add."])
"""
WRITTEN = {"written": "Why share weights?", "answer": "HIDDEN-MODEL", "rubric": ["HIDDEN-RUBRIC"], "points": 4}
CLASS = [
    {"name": "Ada Okafor", "id": "00417"},
    {"name": "Bo Lindqvist", "id": "00533"},
    {"name": "Chen Wei", "id": "00612"},
]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "templates").mkdir()
    (folder / "templates" / "planted.py").write_text(PLANTED)
    with Server(folder, "--templates", "templates", "--workers", "2") as running:
        yield running
    log = running.log.read_text()
    assert "Traceback" not in log, log
    assert running.secret not in log and "/take/" not in log


@pytest.fixture
def student(server):
    with server.client() as client:
        yield client


class Quiz:
    """A quiz for `CLASS`: the planted question, any others asked for, and a written one."""

    def __init__(self, server, *templates, roster=CLASS):
        questions = [{"template": id, "points": 2} for id in ("planted/sum", *templates)]
        blueprint = {"title": "Week 3", "section": [{"questions": [*questions, WRITTEN]}]}
        made = server.api("POST", "/quizzes", {"blueprint": blueprint, "roster": roster, "seed": "HIDDEN-SEED"})
        self.server, self.code, self.seed = server, made["code"], made["seed"]
        self.papers = [paper["code"] for paper in made["papers"]]
        self.versions = server.api("GET", f"/quizzes/{self.code}")["versions"]

    def move(self, state):
        links = self.server.api("PUT", f"/quizzes/{self.code}/online", {"state": state})["links"]
        return [urlsplit(link["url"]).path for link in links]

    def keys(self, index):
        return {
            part["label"]: part["key"] for question in self.versions[index]["questions"] for part in question["parts"]
        }

    def marks(self):
        return self.server.api("GET", f"/quizzes/{self.code}/marks")


@pytest.fixture
def make_quiz(server):
    return lambda *templates, **options: Quiz(server, *templates, **options)


@pytest.fixture
def share(server):
    """Makes a practice link, and returns its path."""

    def shared(*picks):
        assert server.http.post("/practice", data={"pick": picks}).status_code == 303
        return "/practise/" + server.http.get("/practice").text.partition("/practise/")[2].partition('"')[0]

    return shared


@pytest.fixture(scope="session")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    """It fails the test on a script error, a breach of the content policy, or a request to anywhere else."""
    faults = []
    context = browser.new_context(base_url=server.url, viewport={"width": 1280, "height": 800})
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith((server.url, "data:")) or faults.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def instructor(page, server):
    page.goto(server.link)
    page.wait_for_url(f"{server.url}/")
    return page


@pytest.fixture
def audit():
    """axe finds no serious fault, and nothing is wider than a phone. $SCREENSHOTS names a folder for pictures."""
    from axe_playwright_python.sync_playwright import Axe

    def check(page, name):
        page.wait_for_load_state()
        page.evaluate("document.fonts.ready")
        for width in (375, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            page.evaluate("new Promise(requestAnimationFrame)")
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, name
            if width == 375:
                found = Axe().run(page).response["violations"]
                serious = [each for each in found if each["impact"] in ("serious", "critical")]
                assert [(each["id"], each["nodes"][0]["html"][:200]) for each in serious] == [], name

    return check
