"""The HTTP API."""

import io
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import quizgen

LAYER = {"template": "cnn-size/layer", "given": {"input": [224, 100], "kernel": 7, "padding": 3, "stride": 2}}


def test_it_makes_the_quiz_that_the_library_makes(server):
    made = server.api("POST", "/quizzes", {"topics": ["cnn-size"], "n": 4, "versions": 2, "seed": 7})
    direct = quizgen.make("cnn-size", n=4, versions=2, seed=7, formats=()).quiz
    fetched = server.api("GET", f"/quizzes/{made['code']}")["versions"]
    assert [[each["given"] for each in version["questions"]] for version in fetched] == [
        [item.variant.givens for item in paper.items] for paper in direct.papers
    ]
    assert server.api("GET", "/quizzes?limit=1")[0]["code"] == made["code"]

    def names(query):
        return ZipFile(io.BytesIO(server.http.get(f"/api/v1/quizzes/{made['code']}/export?{query}").content)).namelist()

    assert [name[:7] for name in names("format=html&only=papers")] == ["papers/"] * 2
    assert names("format=json") == ["keys/quiz.json"]


def test_a_downloaded_blueprint_makes_the_same_quiz_again(server, make_quiz):
    quiz = make_quiz("knn/classify")
    blueprint = server.http.get(f"/quizzes/{quiz.code}/blueprint").content
    reply = server.http.post("/new", data={"source": "blueprint", "seed": quiz.seed}, files={"blueprint": blueprint})
    while (reply := server.http.get(reply.headers.get("location", reply.url.path))).url.path.startswith("/tasks"):
        assert 'role="alert"' not in reply.text
    assert server.api("GET", reply.url.path)["versions"][0]["questions"] == quiz.versions[0]["questions"]


def test_solving_and_marking(server, make_quiz):
    solved = server.api("POST", "/solve", LAYER)
    (part,) = solved["parts"]
    assert part["key"] == "112 × 50"
    for answer, credit in (("112x50", 1), ([112, 5], 0.5)):
        assert server.api("POST", "/mark", LAYER | {"answers": {part["name"]: answer}})["parts"][0]["credit"] == credit
    quiz = make_quiz()
    sent = {"paper": quiz.papers[0], "answers": {"1": int(quiz.keys(0)["1"])}, "points": {"2": 1.5}}
    assert server.api("POST", f"/quizzes/{quiz.code}/responses", sent)["papers"][0]["score"] == 3.5
    marks = server.http.post(
        f"/api/v1/quizzes/{quiz.code}/sheets", content=f"paper,1,2\n{quiz.papers[1]},5,2 pts\n"
    ).json()
    assert [paper["score"] for paper in marks["papers"]] == [3.5, 2]


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/quizzes", {}, "topics"),
        ("/quizzes", {"topics": ["knn", "cnn-sise"]}, "topics.1"),
        ("/quizzes", {"topics": ["knn"], "n": 0}, "n"),
        ("/quizzes", {"templates": ["activations/why-relu"], "n": 2000}, "n"),
        ("/quizzes", {"topics": ["knn"], "versoins": 2}, "versoins"),
        ("/quizzes", {"topics": ["knn"], "seed": " "}, "seed"),
        ("/quizzes", {"topics": ["knn"], "roster": [{"name": "A", "id": "1"}] * 2}, "roster.1.id"),
        (
            "/quizzes",
            {"blueprint": {"section": [{"questions": [{"topic": "knn", "n": 0}]}]}},
            "blueprint.section.0.questions.0.n",
        ),
        ("/solve", LAYER | {"template": "no/such"}, "template"),
        ("/solve", LAYER | {"given": LAYER["given"] | {"stride": [1, 0]}}, "given.stride.1"),
        ("/mark", LAYER | {"answers": {"nothing": 1}}, "answers"),
    ],
)
def test_an_error_names_its_field_and_no_command(server, path, body, field):
    reply = server.http.post(f"/api/v1{path}", json=body)
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, field)
    assert "--" not in reply.text and "'quizgen " not in reply.text


@pytest.mark.parametrize("body", [b"{", b"\xff", b'{"topics": ["\\ud800"]}', b'{"n": NaN}', b"[" * 100_000])
def test_broken_json_is_refused(server, body):
    reply = server.http.post("/api/v1/quizzes", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code in (400, 422) and reply.json()["message"]


def test_schemathesis_finds_no_server_error(server, make_quiz):
    pytest.importorskip("schemathesis")
    Path("schemathesis.toml").write_text(
        f'headers = {{ Authorization = "Bearer {server.secret}" }}\n[parameters]\n"path.code" = "{make_quiz().code}"\n'
        '"query.format" = "json"\n"path.topic" = "knn"\n'
        '[[operations]]\ninclude-method = "DELETE"\nparameters = { "path.code" = "none" }\n'
    )
    options = (
        "--seed 1 --max-examples 12 --phases fuzzing --mode all --generation-database none --suppress-health-check all"
    )
    checks = "--checks not_a_server_error,response_schema_conformance,content_type_conformance"
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{server.url}/api/v1/openapi.json",
        *options.split(),
        *checks.split(),
    ]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0 and "Tested: 15" in result.stdout, result.stdout + result.stderr
