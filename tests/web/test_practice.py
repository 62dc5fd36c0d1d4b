"""Endless practice from a shared link."""

import re
from collections import Counter
from functools import partial

import quizgen
from quizgen.jobs import practice
from quizgen.jobs.boxes import keyless
from quizgen.jobs.deleting import delete


def test_practice_keeps_away_from_stored_quizzes_but_not_worksheets(server, student, share):
    link = share("scarce")

    def offsets():
        return {re.search(r"offset is (\d+)", student.get(link, follow_redirects=True).text)[1] for _ in range(25)}

    def pin(a, **options):
        server.api(
            "POST",
            "/quizzes",
            {"blueprint": {"section": [{"questions": [{"template": "scarce/three", "given": {"a": a}}]}]}} | options,
        )

    pin(1), pin(2, worksheet=True)
    assert offsets() == {"2", "3"}
    pin(2)
    shown = student.get(link, follow_redirects=True)
    pin(3)
    assert student.get(shown.url).status_code == student.post(shown.url, data={"answer.1": "43"}).status_code == 410
    assert "no question to practise" in student.get(link).text
    link = share("scarce", "planted")
    assert min(map(int, offsets())) >= 100


def test_practice_shows_no_statement_that_is_on_a_stored_quiz_and_goes_on_with_the_others(catalogue):
    shared = practice.share_practice(template=["pooling/purpose"], templates=catalogue)

    def next_round():
        return practice.next_round(shared, practice.History(), templates=catalogue)

    def practised():
        rounds = [found for _ in range(60) if (found := next_round())]
        return {text for found in rounds for text in found.item.variant.givens["shown"]}

    earlier, pool = next_round(), practised()
    entry = {"template": "pooling/purpose", "given": earlier.item.variant.givens}
    store = partial(quizgen.make, blueprint={"section": [{"questions": [entry]}]}, formats=(), templates=catalogue)
    store(worksheet=True)
    assert practised() >= set(entry["given"]["shown"])
    overlapping = next(
        found
        for found in iter(next_round, None)
        if 0 < len(set(found.item.variant.givens["shown"]) & set(entry["given"]["shown"])) < 4
    )
    exam = store()
    assert practised() == pool - set(entry["given"]["shown"]) != set()
    assert practice.find_round(shared, overlapping.ticket, templates=catalogue) is None
    delete(exam.code, apply=True)
    assert practice.find_round(shared, overlapping.ticket, templates=catalogue) == overlapping


def test_practice_leans_toward_what_was_missed_until_it_is_made_good(catalogue):
    shared = practice.share_practice(["cnn-size"], templates=catalogue)

    def asked(history):
        return Counter(
            practice.next_round(shared, history, templates=catalogue).item.variant.template for _ in range(150)
        )

    missed = practice.next_round(shared, practice.History(), templates=catalogue)
    history = practice.after_first_try(practice.History(), missed, right=False)
    assert practice.after_first_try(history, missed, right=False) == history
    assert asked(history)[missed.item.variant.template] > 45 > asked(practice.History())[missed.item.variant.template]
    for ticket in "ab":
        again = practice.Round(f"{missed.ticket}{ticket}", "", keyless(missed.item), "")
        history = practice.after_first_try(history, again, right=True)
    assert (history.owed, history.done, history.right) == ({}, 3, 2)


def test_a_spoilt_cookie_or_ticket_breaks_nothing(student, share):
    link = share("planted")
    for cookie in ("%%%", "e30", "eyJvd2VkIjp7ImEiOi0xfX0"):
        assert student.get(link, headers={"Cookie": f"practice={cookie}"}).status_code == 303
    ticket = student.get(link).headers["location"]
    assert {student.get(path).status_code for path in (f"{ticket}0", f"{link}/é", f"{link}/--")} == {410}
