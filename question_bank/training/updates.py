"""Counting weight updates and epochs."""

from fractions import Fraction

from quizgen.authoring import (
    Cosmetic,
    Draw,
    Field,
    Follows,
    Givens,
    Name,
    Number,
    Positive,
    Probability,
    Question,
    num,
    plural,
    template,
)
from quizgen.solvers.training import epoch


class Schedule(Givens):
    """Give `epochs` to count the updates, or `updates` to count the epochs that they take."""

    samples: Positive
    batch: Positive
    epochs: Positive | None = None
    updates: Positive | None = None
    drop_last: bool = False
    held_out: Probability = Field(default=0, validate_default=True)
    items: Cosmetic[Name] = "images"


def draw_schedule(draw: Draw) -> Schedule:
    easy, hard = draw.difficulty == "easy", draw.difficulty == "hard"
    batch = draw.pick(20, 25, 40, 50, 100, 200, 250) if easy else draw.pick(32, 64, 128, 256)
    schedule = Schedule(
        samples=1000 * draw.integer(12 if hard else 2, 60),
        batch=batch,
        epochs=None if hard else draw.pick(3, 5, 8, 10, 12, 15, 20, 25, 30, 40),
        updates=1000 * draw.integer(4, 20) if hard else None,
        drop_last=not easy and draw.fixed.coin(),
        held_out=Fraction(draw.pick(10, 20, 25) if hard else 0, 100),
        items=draw.pick(
            "leaf photographs", "satellite tiles", "X-ray images", "handwritten digits", "pictures of road signs"
        ),
    )
    draw.require(easy or schedule.samples * (1 - schedule.held_out) % batch, "No samples are left over.")
    return schedule


@template("training/updates", title="Updates per epoch", draw=draw_schedule)
def updates(given: Schedule) -> Question:
    if (given.epochs is None) == (given.updates is None):
        raise ValueError("Give either 'epochs' or 'updates', and not both.")
    one = epoch(given.samples, given.batch, drop_last=given.drop_last, held_out=given.held_out)
    wrong = {
        "Dropped the last, smaller minibatch.": one.full_batches,
        "Counted a last, smaller minibatch that is not used.": one.full_batches + 1,
        "Trained on the validation set too.": epoch(given.samples, given.batch, drop_last=given.drop_last).updates,
        "Made one update per sample.": one.samples,
        "Made one update per epoch, as full-batch gradient descent does.": 1,
        "Took the size of a minibatch for the number of minibatches.": given.batch,
    }

    def result(per_epoch: int) -> int:
        return per_epoch * given.epochs if given.epochs else -(-(given.updates or 0) // per_epoch)

    total = result(one.updates)
    mistakes = {diagnosis: result(count) for diagnosis, count in wrong.items() if count}
    if given.epochs:
        name, prompt = "total", f"How many updates are made in {plural(given.epochs, 'epoch')}?"
        mistakes["Let the minibatches run on across epochs."] = one.samples * given.epochs // given.batch
        last = rf"In all, ${given.epochs} \cdot {one.updates} = {total}$ updates."
    else:
        name = "epochs"
        prompt = f"What is the smallest number of whole epochs that gives at least {given.updates:,} updates?"
        mistakes["Rounded the number of epochs down."] = (given.updates or 0) // one.updates
        mistakes["Added an epoch after rounding up."] = total + 1
        last = rf"Round up: $\lceil {given.updates} / {one.updates} \rceil = {total}$ epochs."
    fate = "is dropped" if given.drop_last else "is used too"
    return Question(
        f"A {'data' if given.held_out else 'training'} set holds {given.samples:,} {given.items}."
        + f" Of these, {num(100 * given.held_out)}% are set aside for validation, and the rest form the training set."
        * bool(given.held_out)
        + f" An epoch goes through the training set once, in minibatches of {given.batch}, with one weight update per minibatch."
        + f" A smaller minibatch at the end of an epoch {fate}." * bool(one.left_over),
        parts=[
            Number("per_epoch", "How many updates are made in one epoch?", one.updates, mistakes=wrong),
            Number(name, prompt, total, mistakes=mistakes, follows=Follows("per_epoch", by=result)),
        ],
        solution=[
            *[rf"${given.samples} \cdot {num(1 - given.held_out)} = {one.samples}$ samples are trained on."]
            * bool(given.held_out),
            rf"${one.samples} = {one.full_batches} \cdot {given.batch} + {one.left_over}$. The minibatch of {one.left_over} {fate}, "
            f"so an epoch has {plural(one.updates, 'update')}."
            if one.left_over
            else f"An epoch has ${one.samples} / {given.batch} = {one.updates}$ updates.",
            last,
        ],
        room=3,
    )
