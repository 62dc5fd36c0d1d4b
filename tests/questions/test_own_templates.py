"""An instructor's own templates: starting one, loading it, and what `check` finds in it."""

import os
from pathlib import Path

import pytest

import quizgen

SOURCE = """\
import random
from quizgen.authoring import *

class Pair(Givens):
    a: Exact

def draw_pair(draw):
    return Pair(a=draw.integer(20, 5000))

@template("mine/faulty", title="Faulty", draw=draw_pair)
def faulty(given: Pair) -> Question:
    a = given.a
    text, mistakes, more, flaws = "Double it.", {"Low.": a, "High.": 3 * a}, [], {}
    CHANGE
    return Question(text, parts=[Number("x", "x?", 2 * a, mistakes=mistakes), *more], solution=["So."], flaws=flaws)
"""


def write(name, text):
    path = Path("own") / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_the_starters_pass_check_and_make_a_quiz(cli):
    for name in ("my-topic/name", "my-topic/ideas.toml"):
        quizgen.new(name)
    cli("check", "templates", "--draws", 200)
    made = quizgen.make("my-topic", n=5, templates="templates", formats="html")
    assert len({slot.template for slot in made.quiz.slots}) >= 3


def test_a_matching_mixes_its_lines_and_keeps_each_with_its_own_match():
    quizgen.new("mine/ideas.toml")
    known, orders = quizgen.catalogue("templates"), set()
    for seed in range(12):
        (part,) = quizgen.preview("mine/ideas-matching", seed=seed, templates=known).question.parts
        assert part.items[part.key[part.stems.index("Training set")]] == "Fitting the weights"
        orders.add(part.stems)
    assert len(orders) > 3


def test_a_starter_never_replaces_a_file():
    quizgen.new("exam.toml").path.write_text("mine")
    with pytest.raises(quizgen.QuizgenError, match="exists"):
        quizgen.new("exam.toml")
    assert Path("exam.toml").read_text() == "mine"


def test_templates_load_from_the_environment_and_never_unasked(monkeypatch):
    quizgen.new("my-topic/name")
    assert "my-topic" not in quizgen.catalogue().topic_names()
    monkeypatch.setenv("QUIZGEN_TEMPLATES", "templates")
    assert quizgen.preview("my-topic/name").template == "my-topic/name"


def test_an_installed_package_offers_templates_through_its_entry_point(cli):
    write("course_pack/__init__.py", "")
    write("course_pack/double.py", SOURCE.replace("CHANGE", "pass"))
    write("course_pack-1.dist-info/METADATA", "Name: course-pack\nVersion: 1\n")
    write("course_pack-1.dist-info/entry_points.txt", "[quizgen.templates]\ncourse = course_pack\n")
    assert "Double it." in cli("preview", "mine/faulty", env=os.environ | {"PYTHONPATH": "own"}).stdout


def test_a_broken_file_is_named_with_its_line_and_leaves_the_others_usable():
    write("good.py", SOURCE.replace("CHANGE", "pass"))
    write("broken.py", "x = 1\nundefined_name\n")
    write("typo.toml", '[[question]]\nid = "mine/q"\ntitle = "t"\nkind = "ordering"\nprompt = "p"\nstep = ["a"]')
    made = quizgen.make("mine", n=2, templates="own", formats=())
    assert "broken.py, line 2: NameError" in made.notices[0]
    assert "typo.toml" in made.notices[1] and "Did you mean 'steps'?" in made.notices[1]


def test_a_built_in_id_cannot_be_taken_over():
    write("clash.py", SOURCE.replace("CHANGE", "pass").replace("mine/faulty", "cnn-size/layer"))
    known = quizgen.catalogue("own")
    assert "already taken" in known.faults[0]
    assert known.template("cnn-size/layer").title != "Faulty"


def test_a_sound_template_has_no_fault():
    (checkup,) = quizgen.check(write("faulty.py", SOURCE.replace("CHANGE", "pass")), draws=400)
    assert checkup.faults == []
    assert 2000 < checkup.variants < 12000


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("[][0] if a % 7 == 0 else None", "faulty.py, line 14: IndexError"),
        ("flaws = {'Dull.': a % 30}", "rejected, most often because: Dull."),
        ("text = r'$\\nosuch{x}$'", "LaTeX does not render"),
        ("text = r'$ \\alpha $'", "outside a pair of dollars"),
        ("text = f'{[a]}'", "unformatted number"),
        ("more = [Choice('c', '?', 'a', options=['a', 'a', 'b'])]", "equal options"),
        ("more = [Choice('c', '?', 'yes', options=['yes', 'not'], ordered=True)]", "the key is option A in 100%"),
        (
            "more = [Choice('c', '?', f'{a} at length', options=[f'{a} at length', 'b', 'c', 'd'])]",
            "the longest option",
        ),
        ("mistakes = {'Low.': a}; a = a * 0 + 1", "rank"),
        (
            "more = [Number('y', '?', a, mistakes=mistakes | {'B.': 1}, follows=Follows('x', by=lambda x: x))]",
            "follows from",
        ),
        (
            "more = [Vector('v', '?', [a] * (1 + a.numerator % 2), mistakes={'Z.': [0] * (1 + a.numerator % 2)})]",
            "draw.fixed",
        ),
        ("a += random.randrange(99)", "draws outside draw()"),
        ("a = a / 7", "needs places="),
    ],
)
def test_check_names_each_planted_fault(change, fault):
    (checkup,) = quizgen.check(write("faulty.py", SOURCE.replace("CHANGE", change)), draws=90)
    assert fault in "\n".join(checkup.faults)


def test_check_fails_the_command_and_its_seed_replays_the_crash(cli):
    write("faulty.py", SOURCE.replace("CHANGE", "[][0] if a % 7 == 0 else None"))
    report = cli("check", "own", code=1).stdout
    level, seed = report.split("at difficulty ")[1].split(" with seed '")
    replay = cli(
        "preview", "mine/faulty", "--templates", "own", "--difficulty", level, "--seed", seed.split("'")[0], code=2
    )
    assert "IndexError" in replay.stderr
