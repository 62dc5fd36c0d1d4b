"""The multiclass hinge loss of one sample."""

from fractions import Fraction

from question_bank._scores import Scored, draw_classes
from quizgen.authoring import AnyPart, Draw, Exact, Number, Question, factor, num, template, terms
from quizgen.solvers.linear import hinge_loss

FORMULA = r"L = \sum_{j \ne y} \max(0, s_j - s_y + \Delta)"
UNCLIPPED = "Added negative terms too, without clipping them at 0."


class Sample(Scored):
    margin: Exact = Fraction(1)
    ask_score: bool = False


def draw_sample(draw: Draw) -> Sample:
    easy = draw.difficulty == "easy"
    classes = draw_classes(draw, 3 if easy else 4)
    scores = draw.vector(len(classes), -3, 6, 0.5 if easy else 0.1)
    margin = Fraction(1) if easy else draw.pick(Fraction(1, 2), Fraction(3, 2), Fraction(2), Fraction(3))
    # With the true class between the extremes, some terms tend to be clipped and some not.
    label = classes[scores.index(draw.pick(*sorted(scores)[1:-1] * 3, max(scores)))]
    return Sample(scores=scores, classes=classes, label=label, margin=margin, ask_score=draw.difficulty == "hard")


@template("linear-classifier/hinge", title="Multiclass hinge loss", draw=draw_sample, formulas={"Hinge loss": FORMULA})
def hinge(given: Sample) -> Question:
    if given.margin < 0:
        raise ValueError("The margin must be at least 0.")
    scores, true, margin = given.scores, given.true, given.margin
    result = hinge_loss(scores, true, margin)
    rivals = [(name, score) for name, score in zip(given.classes, scores) if name != given.label]
    parts: list[AnyPart] = [
        Number(
            "loss",
            "Compute the hinge loss.",
            result.loss,
            mistakes={
                UNCLIPPED: sum(result.violations),
                "Left out the margin.": hinge_loss(scores, true, Fraction(0)).loss,
                "Included the true class in the sum.": result.loss + margin,
                "Subtracted the scores the wrong way round.": hinge_loss([-s for s in scores], true, margin).loss,
                "Took only the largest term.": max(result.terms),
            },
            within=(0, None),
            weight=2,
        )
    ]
    solution = [
        f"The true class has $s_y = {num(scores[true])}$. Each other class gives one term:",
        "\n".join(
            rf"- {name}: $\max(0, {num(score)} - {factor(scores[true])} + {num(margin)}) = \max(0, {num(raw)}) = {num(term)}$"
            for (name, score), raw, term in zip(rivals, result.violations, result.terms)
        ),
        f"So $L = {terms(result.terms)} = {num(result.loss)}$.",
    ]
    if given.ask_score:
        top = result.enough - margin
        mistakes = {
            "Left out the margin.": top,
            "Subtracted the margin.": top - margin,
            "Added the whole loss, though a rise lowers every term at once.": scores[true] + result.loss,
            "Added the margin once for each wrong class.": top + margin * len(rivals),
            "Gave the rise, not the new score.": result.enough - scores[true],
        }
        prompt = f"The other scores stay as they are. What is the lowest score for {given.label} that makes the loss 0?"
        parts.append(Number("needed_score", prompt, result.enough, mistakes=mistakes))
        solution.append(
            "Every term is 0 once the true class leads its best rival by the margin: "
            f"$s_y = {num(top)} + {num(margin)} = {num(result.enough)}$."
        )
    return Question(
        f"A classifier gives an image these scores. The true class $y$ is {given.label}.",
        given.shown(),
        rf"The hinge loss is ${FORMULA}$, with margin $\Delta = {num(margin)}$.",
        parts=parts,
        solution=solution,
        must_catch=[UNCLIPPED],
        flaws={"The loss is 0.": not result.loss},
    )
