"""Bayes' rule: what a detector's alarms say about the class."""

from math import prod

from question_bank.bayes._classes import FIGURES, NO_PRIOR, Classes, check_classes, equals_in_figures
from quizgen.authoring import (
    Cosmetic,
    Draw,
    Field,
    Follows,
    Givens,
    Name,
    Number,
    Probability,
    Question,
    Step,
    factor,
    table,
    template,
    terms,
)
from quizgen.solvers.bayes import check_priors, joints, posteriors

FORMULA = r"P(c \mid x) = \frac{P(x \mid c) \, P(c)}{\sum_k P(x \mid k) \, P(k)}"
STORIES = [
    ("tile", ["Cracked", "Scratched", "Sound"]),
    ("leaf", ["Blighted", "Wilted", "Healthy"]),
    ("apple", ["Rotten", "Bruised", "Fresh"]),
    ("weld", ["Porous", "Uneven", "Sound"]),
]


class Alarms(Givens):
    """`rates` holds each class's probability of an alarm, and `alarms` the outcome of each inspection."""

    classes: Cosmetic[Classes]
    priors: list[Probability]
    rates: list[Probability]
    alarms: list[bool] = Field(default=[True], min_length=1, max_length=10)
    item: Cosmetic[Name] = "item"


def draw_alarms(draw: Draw) -> Alarms:
    item, (bad, doubtful, good) = draw.pick(*STORIES)
    rare, grain = draw.decimal(0.02, 0.3, 0.01), 0.1 if draw.difficulty == "hard" else 0.05
    hit, false_alarm = draw.decimal(0.6, 0.95, grain), draw.decimal(grain, 0.3, grain)
    if draw.difficulty == "easy":
        return Alarms(classes=[bad, good], priors=[rare, 1 - rare], rates=[hit, false_alarm], item=item)
    middling = draw.decimal(0.1, 0.3, 0.05)
    return Alarms(
        classes=[bad, doubtful, good],
        priors=[rare, middling, 1 - rare - middling],
        rates=[hit, draw.decimal(0.4, 0.5, grain), false_alarm],
        alarms=draw.by_difficulty([True], [True], [True, draw.fixed.coin()]),
        item=item,
    )


@template("bayes/rule", title="Bayes' rule", draw=draw_alarms, formulas={"Bayes' rule": FORMULA})
def rule(given: Alarms, step: Step) -> Question:
    classes, priors = given.classes, given.priors
    check_classes(classes, rates=given.rates)
    check_priors(priors, len(classes))
    factors = [[rate if alarm else 1 - rate for alarm in given.alarms] for rate in given.rates]
    joint, likelihoods = joints(priors, factors, step), [prod(own) for own in factors]
    evidence, posterior = sum(joint), posteriors(joint, step)
    once = joints(priors, [own[:1] for own in factors])
    outcomes = ", then ".join("an alarm" if alarm else "no alarm" for alarm in given.alarms)
    repeated = " Repeated inspections are independent given the class." * (len(given.alarms) > 1)
    times = {1: "once", 2: "twice"}.get(len(given.alarms), f"{len(given.alarms)} times")
    products = [r" \cdot ".join(map(factor, [prior, *own])) for prior, own in zip(priors, factors)]
    return Question(
        f"A camera inspects each {given.item} and may raise an alarm.{repeated}",
        table(
            ["Class", *classes],
            [["Prior probability", *priors], ["Probability of an alarm, given the class", *given.rates]],
        ),
        f"One {given.item} is picked at random and inspected {times}. The outcome $x$ is {outcomes}.",
        parts=[
            Number(
                "evidence",
                "What is the overall probability $P(x)$ of this outcome?",
                evidence,
                proportion=True,
                mistakes={
                    "Counted the first class alone.": joint[0],
                    "Left out the first class.": evidence - joint[0],
                    "Averaged the likelihoods without weighting them by the priors.": sum(likelihoods) / len(classes),
                    "Used the first inspection alone.": sum(once),
                    "Found the probability of any other outcome.": 1 - evidence,
                },
            ),
            Number(
                "posterior",
                f"Given this outcome, what is the probability that the class is {classes[0]}?",
                posterior[0],
                figures=FIGURES,
                proportion=True,
                mistakes={
                    NO_PRIOR: posteriors(likelihoods)[0],
                    "Gave the probability of the outcome given the class, which is the reverse.": likelihoods[0],
                    "Did not divide by the probability of the outcome.": joint[0],
                    "Gave the prior, which ignores the outcome.": priors[0],
                    "Used the first inspection alone.": lambda: posteriors(once)[0],
                },
                follows=Follows("evidence", by=lambda total: joint[0] / total),
                weight=2,
            ),
        ],
        solution=[
            "Multiply each class's prior by the probability of the outcome in that class."
            + " The probability of no alarm is 1 minus that of an alarm." * (not all(given.alarms)),
            "\n".join(
                f"- {name}: ${product} {equals_in_figures(value)}$"
                for name, product, value in zip(classes, products, joint)
            ),
            f"Their sum is $P(x) = {terms(joint)} {equals_in_figures(evidence)}$.",
            rf"By Bayes' rule, $P(\text{{{classes[0]}}} \mid x) = {factor(joint[0])} / {factor(evidence)} {equals_in_figures(posterior[0])}$.",
        ],
        answers={"posteriors": posterior},
        must_catch=[NO_PRIOR],
        flaws={"The two answers are almost the same.": -0.01 < evidence - posterior[0] < 0.01},
    )
