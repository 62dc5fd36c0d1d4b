"""The instructor's forms, sent without a browser."""

import html
import re
import time

import pytest

from quizgen.web import app

FORMS = sorted(route.path for module in app.SCREENS for route in module.router.routes if "POST" in route.methods)
FIELDS = "ask n points kind versions class source add name format state file action question value reason pick answer.1"


def finish(server, reply):
    """The page that a form leads to, once its work is done."""
    while reply.is_redirect or "data-poll" in reply.text:
        time.sleep(0.05)
        reply = server.http.get(reply.headers.get("location", reply.url.path))
    return reply


def files(server, path, **data):
    page = finish(server, server.http.post(path, data=data)).text
    return {
        name: server.http.get(url).content for url, name in re.findall(r'href="(/tasks[^"]+)".*?<small>(\S+)', page)
    }


@pytest.mark.parametrize(
    ("kind", "format", "starts"),
    [("bank", "canvas", {"canvas"}), ("worksheet", "html", {"paper", "papers", "solutions", "keys"})],
)
def test_banks_and_worksheets_are_built_too(server, kind, format, starts):
    built = finish(server, server.http.post("/new", data={"kind": kind, "ask": "cnn-size", "n": "2", "versions": "3"}))
    assert server.api("GET", "/quizzes?limit=1")[0].items() >= {"kind": kind, "questions": 2, "papers": 3}.items()
    assert {name.split("-")[0] for name in files(server, f"{built.url.path}/download", format=format)} == starts


def test_students_who_share_a_version_are_told_apart_and_get_their_feedback(server):
    made = server.api("POST", "/quizzes", {"templates": ["planted/sum"]})
    quiz, paper = f"/quizzes/{made['code']}", f"/papers/{made['papers'][0]['code']}/responses"
    for name, answer in (("Zoe", "so-so"), ("Abe", "5")):
        assert (
            f'value="{answer}"' in finish(server, server.http.post(paper, data={"name": name, "answer.1": answer})).text
        )
    problem = re.search(r'href="([^"#]+)#part-1"><bdi>Zoe', server.http.get(f"{quiz}/marks").text)[1]
    assert 'value="so-so"' in server.http.get(problem).text
    server.http.post(paper, data={"name": "Zoe", "points.1": "1"})
    assert [each["score"] for each in server.api("GET", f"{quiz}/marks")["papers"]] == [0, 1]
    for wanted, count in (("feedback", 4), ("report", 1)):
        written = files(server, f"{quiz}/results", file=wanted)
        assert len(written) == count and all(each.startswith((b"%PDF", b"PK")) for each in written.values())


def test_a_tree_and_a_table_of_counts_are_typed_into_fields(server):
    def solve(template, typed):
        return html.unescape(server.http.post(f"/catalogue/{template}/solve", data=typed).text)

    def node(name, feature, yes, no):
        return {name: "0", f"{name}.feature": feature, f"{name}.threshold": "5", f"{name}.yes": yes, f"{name}.no": no}

    forest = {"sample": "1, 9"} | node("trees.0", "1", "Oak", "Ash") | node("trees.1", "2", "Oak", "Elm")
    assert 'name="trees.0.yes.0.feature"' in solve("trees/forest-vote", forest | {"+add": "trees.0.yes 0"})
    forest |= node("trees.0.yes.0", "2", "Oak", "Elm")
    assert re.search(r"Answer:.*\(Elm\)", solve("trees/forest-vote", forest), re.S)
    assert "trees.0.yes.0.feature" not in solve("trees/forest-vote", forest | {"+remove": "trees.0.yes.0"})

    counts = {"classes": "Oak, Ash", "class_counts": "4, 6"}
    for row in ("matching_counts.0", "matching_counts.1"):
        counts |= {row: "0", f"{row}.name": "Bark is rough", f"{row}.value": "3, 1"}
    assert "a name of its own" in solve("bayes/naive", counts)
    assert "Answer:" in solve("bayes/naive", counts | {"matching_counts.1.name": "Leaf is lobed"})


def test_a_marker_does_not_undo_what_another_typed_meanwhile(server, make_quiz):
    quiz = make_quiz()
    paper, shown = f"/papers/{quiz.papers[0]}/responses", {"was.answer.1": "", "was.points.2": ""}
    server.http.post(paper, data=shown | {"answer.1": quiz.keys(0)["1"], "points.2": ""})
    server.http.post(paper, data=shown | {"answer.1": "", "points.2": "3"})
    assert quiz.marks()["papers"][0]["score"] == 5


@pytest.mark.parametrize("junk", ["", "-1", "é\x00{{", "9" * 5000])
def test_junk_in_any_form_is_refused_in_words(server, make_quiz, junk):
    quiz = make_quiz()
    for route in FORMS:
        code = quiz.papers[0] if route.startswith("/papers") else quiz.code
        path = route.format(code=code, token="x", ticket="x", id="x", number=7, topic="knn", name="classify")
        reply = finish(server, server.http.post(path, data=dict.fromkeys(FIELDS.split(), junk) | {"format": "none"}))
        assert reply.status_code < 500, path
        assert not re.search(r"'quizgen \w| --\w\w|fault in quizgen", html.unescape(reply.text)), path


def test_every_page_with_a_key_shows_its_corrections(server, make_quiz):
    quiz = make_quiz()
    asked = {"action": "void", "question": "1", "reason": "It was smudged"}
    assert server.http.post(f"/quizzes/{quiz.code}/corrections", data=asked).status_code == 303
    for path in (f"/quizzes/{quiz.code}", f"/papers/{quiz.papers[1]}", f"/papers/{quiz.papers[1]}/responses"):
        text = server.http.get(path).text
        assert text.count("void, so it counts for nobody") == 1 and "6 marks as printed, 4 as corrected" in text
    assert [each["out_of"] for each in server.api("GET", f"/quizzes/{quiz.code}")["corrected"]] == [4, 4, 4]
    server.api("POST", f"/quizzes/{quiz.code}/responses", {"paper": quiz.papers[0], "answers": {"2": "To save."}})
    server.http.post(f"/quizzes/{quiz.code}/corrections", data=asked | {"action": "points", "question": 2, "value": 3})
    assert "worth 3 marks" in server.http.get(f"/quizzes/{quiz.code}/written").text
