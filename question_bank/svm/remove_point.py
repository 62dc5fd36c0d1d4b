"""What happens to an SVM when one training point is taken away."""

from math import gcd, lcm

from question_bank._samples import Points, check_samples, exactly, names, sample_table
from question_bank._wording import listed
from question_bank.svm._fitting import arranged, draw_in_plane, draw_on_line, fit_working
from question_bank.svm._margins import FORMULAS, Sign, linear, picture, root_lookups, signs, width_part, width_working
from quizgen.authoring import Choices, Draw, Givens, Positive, Question, Step, template
from quizgen.solvers import svm


class Removal(Givens):
    """`removed` counts the points from 1."""

    points: Points
    labels: list[Sign]
    removed: Positive


def draw_removal(draw: Draw) -> Removal:
    """The points that remain are drawn first, so that their fit is easy. The one to remove then enters their margin."""
    samples = draw_on_line(draw) if draw.difficulty == "easy" else draw_in_plane(draw, draw.by_difficulty(2, 2, 3))
    plane = svm.fit(*zip(*samples)).plane
    inner = [(point, label) for point, label in samples if label * plane.score(point) == 1]
    start, label = draw.pick(*inner)
    reach = 3 if draw.difficulty == "easy" else 2
    spots = [tuple(x + draw.integer(-reach, reach) for x in start) for _ in range(8)]
    spot = draw.pick(*(each for each in spots if -0.3 < label * plane.score(each) < 0.7))
    # It is listed last, so that the letters of the other points' options follow their numbers.
    points, labels = arranged(draw, samples)
    return Removal(points=points + exactly([spot]), labels=[*labels, label], removed=len(points) + 1)


@template("svm/remove-point", title="Removing a training point", draw=draw_removal, formulas=FORMULAS, calculator=True)
def remove_point(given: Removal, step: Step) -> Question:
    points, labels, called, gone = given.points, given.labels, names(len(given.points)), given.removed - 1
    check_samples(points, labels)
    if gone >= len(points):
        raise ValueError(f"Point {given.removed} cannot be removed: there are only {len(points)}.")
    if len(points) > 12:
        raise ValueError("There are more than 12 points, which is the limit.")
    before = svm.fit(points, labels)
    moving, after = names(svm.essential(points, labels, before)), svm.fit_without(points, labels, gone)
    rest = [index for index in range(len(points)) if index != gone]
    numbers = [*before.plane.w, before.plane.b]
    whole = before.plane.times(lcm(*(x.denominator for x in numbers)))
    *w, b = (x / gcd(*map(int, (*whole.w, whole.b))) for x in (*whole.w, whole.b))
    # The last prompt hints that the removed point matters, so it is not among the options.
    others = [called[index] for index in rest]
    answer = [name for name in moving if name in others]
    return Question(
        f"A hard-margin linear SVM trained on these points has the boundary ${linear(w, b)} = 0$.",
        *sample_table(points, signs(labels), *picture(points, labels)),
        parts=[
            Choices(
                "moving",
                f"Suppose that one point other than {called[gone]} is removed, and the SVM is trained again. "
                "For which points does the SVM change?",
                answer or ["No point"],
                options=others + ["No point"] * (not answer),
                ordered=True,
                mistakes={
                    "Assumed that every training point pulls on the boundary.": others,
                    "Chose the points that are not support vectors.": [name for name in others if name not in answer],
                },
            ),
            width_part(
                f"Only {called[gone]} is removed, and the SVM is trained again. "
                "What is the full width of the margin now, from one class to the other?",
                after.plane,
                step,
                more={"Kept the old margin.": before.plane.width()},
                weight=2 + (len(w) > 1),
            ),
        ],
        solution=[
            f"The left side of the equation is nearest to 0 at {listed(names(before.support))}: the support vectors. "
            "Removing any other point changes nothing. "
            + (
                f"The margin widens without {' or '.join(moving)}."
                if moving
                else "Each of these has others that hold the margin in its place."
            ),
            rf"Now train without {called[gone]}, with $f(x) = w \cdot x + b$.",
            *fit_working([points[i] for i in rest], [labels[i] for i in rest], others, after),
            width_working(after.plane),
            *picture(points, labels, after.plane, gone),
        ],
        answers={"moving": moving, "w": after.plane.w, "b": after.plane.b},
        lookups=root_lookups(after.plane),
        flaws={
            "A point on the edge of the margin does not hold it.": len(moving) < len(before.support),
            "A point is too close to the margin to judge by eye.": any(1 < margin < 1.3 for margin in before.margins),
            "The first margin is too narrow to see.": before.plane.squared_norm > 4,
        },
        room=7,
    )
