"""From what a template writes to what is printed and marked."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from math import exp

import pytest

from quizgen.authoring import (
    Choice,
    Choices,
    Cosmetic,
    Follows,
    Givens,
    Grid,
    Name,
    Number,
    Order,
    Question,
    Step,
    template,
)
from quizgen.questions.chance import Chance
from quizgen.questions.errors import Rejected
from quizgen.questions.givens import fingerprint
from quizgen.questions.grading import grade
from quizgen.questions.rounding_steps import when_rounding
from quizgen.questions.settling import Manner, settle


def settled(*parts, style="open", seed="s", strict=True, **more):
    question = Question(parts=parts, solution=[], **more)
    return settle(question, when_rounding(question, [], None), Manner(style, strict=strict), Chance(seed)).parts


class Nothing(Givens):
    pass


def posed_with_steps(parts_of):
    def pose(given: Nothing, step: Step) -> Question:
        return Question(parts=parts_of(step), solution=[])

    made = template("test/steps", title="", draw=lambda draw: Nothing())(pose)
    return made.variant(Nothing(), Manner(), Chance("s")).question.parts


def test_both_edges_of_the_range_are_right_and_nothing_beyond():
    (part,) = settled(Number("x", "", Fraction(4583, 100), places=1))
    assert part.accepted == "45.7 to 45.9"
    assert [grade(part, [Decimal(text)]).credit for text in ("45.69", "45.7", "45.83", "45.9", "45.91")] == [
        0,
        1,
        1,
        1,
        0,
    ]


def test_an_exact_answer_has_no_range():
    (part,) = settled(Number("x", "", Fraction(15, 4), places=2))
    assert (grade(part, [Fraction(15, 4)]).credit, grade(part, [Decimal("3.74")]).credit) == (1, 0)


def test_a_student_who_rounds_each_step_is_right():
    (part,) = posed_with_steps(lambda step: [Number("x", "", 20 * step(exp(1)), places=2)])
    assert part.key == (Decimal("54.37"),)
    assert grade(part, [20 * Decimal("2.72")]).credit == 1
    assert grade(part, [Decimal("54.42")]).credit == 0


def test_roundings_that_cancel_in_a_sum_are_each_right_alone():
    (part,) = posed_with_steps(lambda step: [Number("x", "", 10 * (step(5.004) + step(4.996)), places=2)])
    assert part.accepted == "99.95 to 100.05"


def test_roundings_that_cancel_in_a_difference_of_earlier_answers_are_each_right_alone():
    def parts(step):
        a, b = step(15.002), step(5.002)
        follows = Follows("a", "b", by=lambda a, b: 10 * (a - b))
        earlier = [Number("a", "", a, places=2), Number("b", "", b, places=2)]
        return [*earlier, Number("x", "", 10 * (a - b), places=2, follows=follows)]

    *_, part = posed_with_steps(parts)
    assert [grade(part, [Decimal(text)]).credit for text in ("99.95", "99.98", "100.02", "100.05")] == [0, 1, 1, 0]


def test_a_student_who_goes_on_from_a_rounded_earlier_answer_is_right():
    third = Number("third", "", Fraction(1, 3), places=2)
    _, part = settled(third, Number("x", "", Fraction(10, 3), places=2, follows=Follows("third", by=lambda a: 10 * a)))
    assert grade(part, [Decimal("3.30")]).credit == 1


def test_a_draw_is_rejected_when_rounding_changes_a_label():
    def parts(step):
        label = "above" if step(1.004) > 1 else "below"
        return [Number("x", "", step(1.004), places=2), Choice("side", "", label, options=["above", "below"])]

    with pytest.raises(Rejected, match="Rounding changes"):
        posed_with_steps(parts)


def test_useless_mistakes_are_dropped_and_equal_ones_merged():
    mistakes = {"Same.": 7, "None.": None, "Fails.": lambda: 1 // 0, "One.": 5, "Two.": 5}
    (part,) = settled(Number("x", "", 7, mistakes=mistakes))
    assert [(mistake.answer, mistake.diagnoses) for mistake in part.mistakes] == [((5,), ("One.", "Two."))]
    assert grade(part, [5]).diagnoses == ("One.", "Two.")


@pytest.mark.parametrize(
    ("part", "more", "reason"),
    [
        (Number("x", "", 0.3333, places=2, mistakes={"Close.": 0.34}), {}, "lies in the accepted range"),
        (Number("x", "", 4, mistakes={"Floor.": 4}), {"must_catch": ["Floor."]}, "cannot catch"),
        (Number("x", "", 0), {"flaws": {"All zero.": True}}, "All zero"),
    ],
)
def test_a_poor_draw_is_rejected_but_the_users_own_givens_are_not(part, more, reason):
    with pytest.raises(Rejected, match=reason):
        settled(part, **more)
    assert settled(part, strict=False, **more)[0].name == "x"


def test_a_grid_earns_credit_per_cell():
    (part,) = settled(Grid("g", "", [[1, 2], [3, 4]]))
    assert grade(part, [1, 2, None, 5]).credit == Fraction(1, 2)


def test_ticking_everything_earns_nothing():
    (part,) = settled(Choices("c", "", ["a", "b"], options=["a", "b", "c", "d"]))
    assert [grade(part, picks).credit for picks in (part.key, part.key[:1], (0, 1, 2, 3))] == [1, Fraction(1, 2), 0]


def test_a_list_to_order_is_never_printed_in_order():
    for seed in range(40):
        (part,) = settled(Order("o", "", list("abc"), items=list("abc"), listed=True), seed=str(seed))
        assert part.items != tuple("abc")


def test_the_key_is_equally_likely_at_each_letter_and_rank_though_mistakes_lean_one_way():
    letters, ranks = Counter(), Counter()
    for seed in range(1200):
        mistakes = {"A.": 400, "B.": 144, "C.": 432, "D.": 896}
        (part,) = settled(Number("x", "", 448, mistakes=mistakes), style="choice", seed=str(seed))
        values = [int(option) for option in part.options]
        assert len(set(values)) == 4 and values[part.key[0]] == 448 and part.mistakes
        letters[part.key] += 1
        ranks[sorted(values).index(448)] += 1
    assert all(250 < count < 350 for count in [*letters.values(), *ranks.values()])


def test_wrong_options_are_possible_values_outside_the_range():
    for seed in range(200):
        number = Number("p", "", 0.9372, places=2, proportion=True, mistakes={"Low.": 0.06, "Impossible.": 14.9})
        (part,) = settled(number, style="choice", seed=str(seed))
        wrong = [Decimal(option) for option in part.options if option != "0.94"]
        assert len(wrong) == 3 and all(
            0 <= value <= 1 and abs(value - Decimal("0.94")) > Decimal("0.01") for value in wrong
        )


class Labelled(Givens):
    size: int
    labels: Cosmetic[list[Name]]


def test_the_story_does_not_make_another_question_but_the_labelling_does():
    def of(size, *labels):
        return fingerprint("t/t", Labelled, {"size": size, "labels": list(labels)})

    assert of(1, "cat", "cat", "dog") == of(1, "oak", "oak", "elm")
    assert len({of(1, "cat", "cat", "dog"), of(1, "cat", "dog", "dog"), of(2, "cat", "cat", "dog")}) == 3
