"""Putting questions right afterwards."""

import json
from decimal import Decimal

import pytest

import quizgen
from quizgen import QuizgenError
from quizgen.jobs.correcting import correct, corrections
from quizgen.jobs.marking import marks
from tests.marking.conftest import side


def totals(quiz):
    return [(each.score, each.out_of) for each in marks(quiz.code).papers]


def letter(paper, text):
    part = paper.find(paper.items[-1].slot)[1].variant.question.parts[0]
    return "ABCD"[part.options.index(text)]


@pytest.fixture
def quiz(course):
    """One student is right throughout, one doubled the side and chose brown, and one is absent."""
    quiz = course.make()
    first, second, _ = quiz.papers
    doubled = 2 * side(second)
    course.mark(quiz, course.row(first), course.row(second, q1a=doubled, q1b=1, q3=letter(second, "brown")))
    return quiz


@pytest.mark.parametrize(
    ("question", "how", "after"),
    [
        ("1", {"void": True}, [(5, 5), (4, 5)]),
        ("1b", {"void": True}, [(7, 7), (4, 7)]),
        ("1", {"full_marks": True}, [(9, 9), (8, 9)]),
        ("1a", {"accept_mistake": "doubled"}, [(9, 9), (6, 9)]),
        ("3", {"points": "2.5"}, [(10.5, 10.5), (4, 10.5)]),
        ("1", {"points": 10}, [(15, 15), (4, 15)]),
        ("1", {"override": "1.25", "student": "0107"}, [(9, 9), (5.25, 9)]),
    ],
)
def test_a_correction_is_shown_first_then_logged_and_can_be_undone(quiz, question, how, after):
    before = totals(quiz)
    preview = correct(quiz.code, question, **how)
    assert totals(quiz) == before == [(9, 9), (4, 9)] and corrections(quiz.code) == []
    assert [(each.after, each.out_of_after) for each in preview.changes] == [
        new for old, new in zip(before, after) if old != new
    ]
    assert correct(quiz.code, question, **how, reason="A slip", apply=True).changes == preview.changes
    assert totals(quiz) == after and len(marks(quiz.code).absent) == 1
    correct(quiz.code, undo=1, reason="No slip", apply=True)
    assert totals(quiz) == before and [each.reason for each in corrections(quiz.code)] == ["A slip", "No slip"]
    assert quizgen.load(quiz.code) == quiz


def test_an_accepted_option_follows_its_text_from_paper_to_paper(course):
    quiz = course.make(sample_roster=6, roster=None)
    assert len({letter(paper, "brown") for paper in quiz.papers}) > 1
    texts = ["brown"] * 5 + ["red"]
    course.mark(quiz, *(course.row(paper, q3=letter(paper, text)) for paper, text in zip(quiz.papers, texts)))
    with pytest.raises(QuizgenError, match="differs from paper to paper"):
        correct(quiz.code, 3, accept="B")
    correct(quiz.papers[0].code, 3, accept=letter(quiz.papers[0], "brown"), reason="In August", apply=True)
    assert course.scores(marks(quiz.code)) == [9] * 5 + [8]


def test_an_accepted_matching_follows_its_pairs_and_has_no_empty_box(course):
    def answer(paper):
        (part,) = paper.items[0].variant.question.parts
        wanted = {"grass": "green", "sky": "white", "snow": "blue"}
        return part.text(tuple(part.items.index(wanted[stem]) for stem in part.stems))

    quiz = course.make(questions=[{"template": "course/pairs", "points": 3, "given": {"side": 5}}])
    first = quiz.papers[0]
    course.mark(quiz, *(course.row(paper, q1=answer(paper)) for paper in quiz.papers))
    assert [(each.before, each.after) for each in correct(first.code, 1, accept=answer(first)).changes] == [(1, 3)] * 3
    with pytest.raises(QuizgenError, match="empty box"):
        correct(first.code, 1, accept="A, _, B")


def test_an_accepted_number_holds_only_where_the_givens_are_the_same(course):
    quiz = course.make()
    course.mark(quiz, *(course.row(paper, q1b="0,5") for paper in quiz.papers))
    assert [each.code for each in correct(quiz.papers[1].code, "1b", accept="1/2").changes] == [quiz.papers[1].code]


def test_a_shuffled_question_is_corrected_by_slot(course):
    quiz = course.make(shuffle=True, sample_roster=8, roster=None)
    course.mark(quiz, *map(course.row, quiz.papers))
    moved = next(paper for paper in quiz.papers if paper.find(quiz.slots[2].id)[0] != 3)
    printed = moved.find(quiz.slots[2].id)[0]
    heading = f"Question {printed} on paper {moved.code} (3 in the quiz), “A colour”"
    done = correct(moved.code, printed, void=True)
    assert done.correction.summary == f"{heading}: void" and [each.after for each in done.changes] == [8] * 8
    assert correct(quiz.code, 3, override=0, student=moved.student.id).correction.summary.startswith(heading)
    assert correct(quiz.code, 3, void=True).correction.summary == "Question 3, “A colour”: void"


def test_a_new_key_is_fitted_to_the_printed_options_or_refused(course):
    questions = [{"template": "course/box", "style": "choice"}, {"template": "course/colour", "points": 1}]
    quiz, fixed = course.make(slip=1, questions=questions), course.templates(revision=2)
    texts = ["green", "red", "green"]
    course.mark(quiz, *({"paper": paper.code, "2": letter(paper, text)} for paper, text in zip(quiz.papers, texts)))
    assert [(each.before, each.after) for each in correct(quiz.code, 2, rekey=True, templates=fixed).changes] == [
        (0, 1),
        (1, 0),
        (0, 1),
    ]
    with pytest.raises(QuizgenError, match="not among the printed options"):
        correct(quiz.code, 1, rekey=True, templates=course.templates(slip=10**7))


def test_keys_are_recomputed_from_a_fixed_template(course):
    quiz = course.make(slip=1, questions=[{"template": "course/box", "points": 4}])
    fixed = course.templates(revision=2)
    course.mark(quiz, *map(course.row, quiz.papers[:1]))
    area = side(quiz.papers[1]) ** 2
    rows = course.row(quiz.papers[1], q1a=area, q1b=3 * area), course.row(quiz.papers[2], q1a=7, q1b=21)
    assert course.scores(course.mark(quiz, *rows, templates=course.templates(slip=1)).marks) == [4, 2, 2]
    with pytest.raises(QuizgenError, match="same keys as before"):
        correct(quiz.code, 1, rekey=True, templates=course.templates(slip=1))
    correct(quiz.code, 1, rekey=True, reason="Off by one", apply=True, templates=fixed)
    assert course.scores(marks(quiz.code)) == [2, 4, 2]
    assert quizgen.load(quiz.papers[1].code).papers[0].items[0].variant.question.parts[0].key == (area,)
    correct(quiz.code, undo=1, reason="Back", apply=True, templates=fixed)
    assert course.scores(marks(quiz.code)) == [4, 2, 2] and marks(quiz.code).problems == []
    assert quizgen.load(quiz.code) == quiz


def test_a_key_shows_the_corrections_that_apply_to_its_paper(course, cli):
    quiz = course.make(shuffle=True, sample_roster=8, roster=None)
    box, table, colour = (slot.id for slot in quiz.slots)
    paper = next(paper for paper in quiz.papers if paper.find(box)[0] != 1)
    other = next(each for each in quiz.papers if each is not paper)
    number, item = paper.find(box)
    course.mark(quiz, course.row(paper))
    for code, question, how in [
        (quiz.code, 2, {"void": True}),
        (paper.code, f"{number}b", {"accept": "7"}),
        (quiz.code, 1, {"accept_mistake": "doubled"}),
        (paper.code, paper.find(colour)[0], {"override": "0.5"}),
        (quiz.code, 3, {"full_marks": True}),
        (quiz.code, None, {"undo": 5}),
    ]:
        correct(code, question, **how, reason="A slip", apply=True)
    key = cli("key", paper.code).stdout
    assert "9 marks as printed, 5 as corrected" in key and key.count("see correction 1") == 1
    assert [line.removesuffix(". Reason: A slip") for line in key.splitlines() if "Reason" in line] == [
        f"  * Correction 1, question {paper.find(table)[0]}: void, so it counts for nobody",
        f"  * Correction 2, question {number}b: 7 is accepted too",
        f"  * Correction 3, question {number}: {2 * item.variant.givens['side']} for {number}a is accepted too",
        f"  * Correction 4, question {paper.find(colour)[0]}: this student gets 0.5 of 1",
    ]
    (corrected,) = cli.json("key", other.code)["corrected"]
    assert corrected["out_of"] == 5 and [each["number"] for each in corrected["corrections"]] == [1, 3]


def test_an_export_has_the_same_papers_the_recomputed_keys_and_a_list_of_corrections(course):
    def exported(code, formats):
        made = quizgen.export_quiz(code, formats, out="out")
        return {f"{path.parent.name}/{path.name}": path.read_bytes() for path in made.files}, made.notices

    quiz = course.make(slip=1, versions=2, questions=[{"template": "course/box", "points": 4}])
    one, other = quiz.papers
    area, name = side(one) ** 2, f"keys/corrections-{quiz.code}.txt"
    first, _ = exported(quiz.code, ["pdf", "html"])
    correct(quiz.code, 1, rekey=True, reason="Off by one", apply=True, templates=course.templates(revision=2))
    files, notices = exported(quiz.code, ["pdf", "html"])
    assert f"the key is now {area} for 1a and {3 * area} for 1b" in files.pop(name).decode()
    assert all((files[path] == first[path]) == path.startswith("papers/") for path in first) and name in notices[0]
    assert f"<b>1a:\u00a0</b>{area}\u2002" in files[f"keys/class-key-{quiz.code}.html"].decode()
    files, _ = exported(one.code, "json")
    assert json.loads(files["keys/quiz.json"])["versions"][0]["questions"][0]["parts"][0]["key"] == str(area)
    assert other.code not in files[f"keys/corrections-{one.code}.txt"].decode()
    correct(quiz.code, undo=1, reason="Back", apply=True)
    files, notices = exported(quiz.code, "json")
    assert "None applies" in files[name].decode() and notices == []


def test_points_by_hand_keep_their_share_when_a_question_is_reweighted(course):
    quiz = course.make(written=True)
    course.mark(quiz, course.row(quiz.papers[0], q4="1 pt"))
    assert correct(quiz.code, 4, points=1).changes[0].after == Decimal("9.33")


@pytest.mark.parametrize(
    ("question", "how", "message"),
    [
        ("1", {"void": True, "apply": True}, "Say why"),
        ("1", {"void": True, "points": 2}, "Choose one"),
        ("9", {"void": True}, "from 1 to 3"),
        ("1c", {"void": True}, "Its parts are a, b"),
        ("1", {"points": "nan"}, "from 0.01"),
        ("1", {"points": "0.01"}, "cannot be shared"),
        ("1", {"override": 5, "student": "0042"}, "from 0 to 4"),
        ("1", {"override": 1, "student": "0200"}, "No responses"),
        ("1", {"override": 1}, "for one student"),
        ("1", {"accept": "7"}, "Name one part"),
        ("1", {"accept_mistake": "took"}, "Took one less"),
        (None, {"undo": 1}, "no correction 1"),
    ],
)
def test_a_refusal_says_why(quiz, question, how, message):
    with pytest.raises(QuizgenError, match=message):
        correct(quiz.code, question, **how)
