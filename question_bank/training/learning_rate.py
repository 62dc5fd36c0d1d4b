"""Whether gradient descent converges at a given learning rate."""

from fractions import Fraction

from question_bank._activations import PLACES
from question_bank._rows import symbols
from question_bank._wording import equals
from question_bank.training._updates import FORMULAS, RULE, Weights
from quizgen.authoring import (
    AnyPart,
    Choice,
    Draw,
    Field,
    Follows,
    Givens,
    Number,
    PositiveExact,
    Question,
    factor,
    num,
    template,
)
from quizgen.solvers.training import Course, contraction, course, rate_limit

COURSES: dict[Course, str] = {
    "steady": "It nears its best value from one side, but never lands.",
    "lands": "It lands on its best value in a single step.",
    "overshoots": "It overshoots each time, but converges.",
    "bounces": "It jumps between the same two values for ever.",
    "diverges": "It moves ever further from its best value.",
}


class Bowl(Givens):
    """The loss is Σ steepness[i] · (wᵢ − minimum[i])²."""

    steepness: list[PositiveExact] = Field(min_length=1, max_length=20)
    minimum: Weights
    learning_rate: PositiveExact
    ask_limit: bool = True


def draw_bowl(draw: Draw) -> Bowl:
    wanted = draw.pick("steady", "overshoots", "diverges", draw.pick("lands", "bounces"))
    first = Fraction(draw.pick(1, 2, 4, 5, 10, 20), 2) if wanted in ("lands", "bounces") else draw.decimal(1.5, 9, 0.5)
    ranges = {
        "steady": (1, 45),
        "overshoots": (55, 95),
        "diverges": (105, 160),
        "lands": (50, 50),
        "bounces": (100, 100),
    }
    low, high = (Fraction(end) / first for end in ranges[wanted])
    steepness = [first, *[draw.decimal(0.5, 9, 0.5)] * (draw.difficulty == "hard")]
    draw.require(len(set(steepness)) == len(steepness), "Both weights are equally steep.")
    return Bowl(
        steepness=steepness,
        minimum=[Fraction(draw.nonzero(-6, 6)) for _ in steepness],
        learning_rate=Fraction(draw.integer(-(-low // 1), int(high)), 100),
        ask_limit=draw.difficulty != "easy",
    )


@template("training/learning-rate", title="Learning rate and convergence", draw=draw_bowl, formulas=FORMULAS)
def learning_rate(given: Bowl) -> Question:
    if len(given.steepness) != len(given.minimum):
        raise ValueError("'steepness' and 'minimum' each need one entry per weight.")
    names, a, rate = symbols("w", len(given.minimum)), given.steepness[0], given.learning_rate
    gaps = [f"{name} {'+' if c < 0 else '-'} {num(abs(c))}" for name, c in zip(names, given.minimum)]
    ratio, limit, steepest = contraction(a, rate), rate_limit(given.steepness), max(given.steepness)
    wrong = {
        "Left out the 2 when differentiating the square.": contraction(a / 2, rate),
        "Stepped along the gradient, not against it.": contraction(a, -rate),
        "Gave the size of the step, not what remains after it.": 1 - ratio,
        "Subtracted the wrong way round.": -ratio,
        "Left out the learning rate.": contraction(a, 1),
    }
    parts: list[AnyPart] = [
        Number(
            "factor",
            f"Each step multiplies the difference ${gaps[0]}$ by the same factor. What is that factor? Include its sign.",
            ratio,
            mistakes=wrong,
        ),
        Choice(
            "course",
            f"What happens to ${names[0]}$ as the steps go on?",
            COURSES[course(ratio)],
            options=list(COURSES.values()),
            mistakes={diagnosis: COURSES[course(value)] for diagnosis, value in wrong.items()},
            follows=Follows("factor", by=lambda theirs: COURSES[course(theirs)]),
        ),
    ]
    solution = [
        rf"$\partial L / \partial {names[0]} = {num(2 * a)} ({gaps[0]})$, so a step multiplies ${gaps[0]}$ by "
        rf"$1 - {num(2 * a)} \eta = 1 - {num(2 * a)} \cdot {num(rate)} = {num(ratio)}$.",
        f"The difference shrinks only if this factor lies strictly between −1 and 1, and a negative factor changes its side. "
        f"{COURSES[course(ratio)]}",
    ]
    if given.ask_limit:
        mistakes = {
            "Gave the rate at which overshooting starts.": limit / 2,
            "Left out the 2 when differentiating the square.": 2 * limit,
            "Used the flattest direction, not the steepest.": 1 / min(given.steepness),
            "Added the coefficients of the weights.": 1 / sum(given.steepness),
        }
        prompt = (
            r"The learning rates at which the descent converges to the minimum of $L$ are $0 < \eta < c$. What is $c$?"
        )
        parts.append(Number("limit", prompt, limit, places=PLACES, mistakes=mistakes))
        solution.append(
            f"{'The weight with the largest coefficient diverges first. ' * (len(names) > 1)}"
            rf"Convergence needs $1 - {num(2 * steepest)} \eta > -1$, so $c = 2 / {factor(2 * steepest)} {equals(limit, PLACES)}$."
        )
    loss = " + ".join(f"{factor(k) * (k != 1)}({gap})^2" for k, gap in zip(given.steepness, gaps))
    return Question(
        rf"Gradient descent, ${RULE}$, runs on the loss $L = {loss}$ with learning rate $\eta = {num(rate)}$. "
        f"{'No weight starts' if len(names) > 1 else 'The weight does not start'} at its best value.",
        parts=parts,
        solution=solution,
        answers={"limit": limit, "course": course(ratio)},
    )
