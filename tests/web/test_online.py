"""Quizzes taken online."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.parse import urlsplit

import httpx
import pytest

import quizgen
from benchmarks.server import Server
from quizgen.jobs.answering import mark_question
from quizgen.jobs.boxes import answer_in, box_count, doubt
from quizgen.jobs.deleting import delete
from quizgen.questions.posed import key_text


def test_answers_are_taken_only_while_it_is_open_and_absent_is_not_zero(server, student, make_quiz):
    quiz = make_quiz()
    ada, bo, _ = quiz.move("ready")

    def save(link, **typed):
        return student.post(f"{link}/answers", json={label[1:]: [text] for label, text in typed.items()}).status_code

    assert save(ada, q1="1") == 409 and "offset" not in student.get(ada).text
    assert server.http.put(f"/api/v1/quizzes/{quiz.code}/online", json={"state": "released"}).status_code == 409
    assert quiz.move("open")[0] == ada
    assert [save(ada, q1="1"), save(ada, q1=quiz.keys(0)["1"]), save(bo, q1="2 pts", q2="4 pts"), save(bo, q9="1")] == [
        200,
        200,
        200,
        422,
    ]
    assert server.http.post(f"/quizzes/{quiz.code}/redraw/1").status_code == 409
    quiz.move("closed")
    assert save(ada, q1="1") == 409
    marks = quiz.marks()
    assert [(each["score"], each["waiting"]) for each in marks["papers"]] == [(2, 0), (0, 2)]
    assert marks["absent"] == quiz.papers[2:]

    quiz.move("open")
    assert [save(bo, q1="", q2=""), student.post(ada, data={"part": ["1", "2"], "answer.1": "3"}).status_code] == [
        200,
        303,
    ]
    quiz.move("closed")
    assert [each["score"] for each in quiz.marks()["papers"]] == [0] and quiz.marks()["problems"] == []
    quiz.move("released")
    assert server.http.put(f"/api/v1/quizzes/{quiz.code}/online", json={"state": "open"}).status_code == 409


def test_a_redraw_reaches_the_links_and_is_refused_once_the_quiz_is_open(server, student, make_quiz):
    quiz = make_quiz()
    link = quiz.move("ready")[0]
    quizgen.redraw(quiz.code, 1, formats=(), db=server.db, template="cnn-size/layer")
    quiz.move("open")
    assert "Why share weights?" in student.get(link).text and "The offset is" not in student.get(link).text
    with pytest.raises(quizgen.QuizgenError, match="quizgen correct"):
        quizgen.redraw(quiz.code, 1, formats=(), db=server.db)


def test_a_student_who_is_added_to_an_open_quiz_gets_a_link(server, student, make_quiz):
    quiz = make_quiz()
    quiz.move("open")
    late = [quizgen.Student("Di")]
    quizgen.add(quiz.code, roster=late, formats=(), db=server.db, templates=server.db.parent / "templates")
    link = server.api("GET", f"/quizzes/{quiz.code}/online")["links"][-1]
    assert link["student"]["name"] == "Di" and "offset" in student.get(link["url"]).text


def test_a_renewed_link_keeps_the_answers_and_erasing_takes_both(server, student, make_quiz):
    quiz = make_quiz()
    old, bo, _ = quiz.move("open")
    for link, text in ((old, "said-by-ada"), (bo, "said-by-bo")):
        student.post(f"{link}/answers", json={"2": [text]})
    server.http.post(f"/papers/{quiz.papers[0]}/link")
    new = quiz.move("open")[0]
    assert student.get(old).status_code == 404 and "said-by-ada" in student.get(new).text

    def stored():
        with closing(sqlite3.connect(server.db)) as store:
            return re.findall(r"said-by-(\w+)", "".join(store.iterdump()))

    assert not any("Old copies" in notice for notice in delete(quiz.papers[0], apply=True, db=server.db).notices)
    assert student.get(new).status_code == 404 and stored() == ["bo"]
    server.api("DELETE", f"/quizzes/{quiz.code}")
    assert student.get(bo).status_code == 404 and stored() == []


def test_no_acknowledged_answer_is_lost_when_the_server_is_killed(tmp_path):
    acknowledged = {}

    def count_up(link):
        """The first student to have saved ten times kills the server, amid the others' saves."""
        with server.client() as student, suppress(httpx.TransportError):
            for value in range(1, 11):
                student.post(f"{link}/answers", json={"1": [str(value)]}).raise_for_status()
                acknowledged[link] = value
            server.kill()

    with Server(tmp_path, "--workers", "1") as server, ThreadPoolExecutor(20) as hall:
        blueprint = {"section": [{"questions": [{"written": "Count up.", "answer": "10"}]}]}
        roster = [{"name": f"Student {number}"} for number in range(20)]
        code = server.api("POST", "/quizzes", {"blueprint": blueprint, "roster": roster})["code"]
        links = server.api("PUT", f"/quizzes/{code}/online", {"state": "open"})["links"]
        list(hall.map(count_up, [urlsplit(link["url"]).path for link in links]))
    assert 10 in acknowledged.values()
    with Server(tmp_path, "--workers", "1") as again:
        for link, value in acknowledged.items():
            assert int(re.search(r">\s*(\d+)</textarea>", again.http.get(link).text)[1]) >= value


def test_the_key_typed_into_the_boxes_is_right_for_every_template(catalogue):
    for template in (each for topic in catalogue.topics() for each in topic.templates if not each.written):
        variant = quizgen.preview(template.id, seed=1, templates=catalogue)
        texts = []
        for part in variant.question.parts:
            between = "[ ×,;]+" if hasattr(part, "tolerance") else " → " if part.kind == "sequence" else ", "
            boxes = re.split(between, key_text(part)) if box_count(part) > 1 else [key_text(part)]
            assert doubt(part, boxes) == "", template.id
            texts.append(answer_in(part, boxes))
        assert {each.outcome for each in mark_question(variant, texts, templates=catalogue)} <= {"right", "written"}, (
            template.id
        )
