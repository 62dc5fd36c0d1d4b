"""Working backwards from a parameter count."""

from math import isqrt
from typing import Self

from question_bank._cnn_layers import WIDTHS
from question_bank.cnn_params._counts import FORMULAS, NO_BIAS, NO_CHANNELS
from quizgen.authoring import Draw, Givens, Number, Positive, Question, dims, model_validator, plural, template
from quizgen.solvers.layers import Layer, missing_factor, parameters


class Summary(Givens):
    """A square convolution with one of its kernel, input channels and filters left out."""

    parameters: Positive
    kernel: Positive | None = None
    channels: Positive | None = None
    filters: Positive | None = None
    bias: bool = True

    @model_validator(mode="after")
    def _one_unknown(self) -> Self:
        if [self.kernel, self.channels, self.filters].count(None) != 1:
            raise ValueError("Leave out exactly one of kernel, channels and filters")
        return self


def draw_summary(draw: Draw) -> Summary:
    kernel = draw.pick(3, 5, 7, 9, 11) if draw.difficulty == "hard" else draw.pick(3, 5, 7)
    channels, filters = draw.pick(4, 6, *WIDTHS), draw.pick(6, *WIDTHS)
    (stage,) = parameters(channels, [Layer("conv", filters, (kernel, kernel))])
    known = {"parameters": stage.parameters, "kernel": kernel, "channels": channels, "filters": filters}
    return Summary.model_validate(known | {draw.by_difficulty("filters", "channels", "kernel"): None})


@template("cnn-params/missing", title="A layer's shape from its parameter count", draw=draw_summary, formulas=FORMULAS)
def missing(given: Summary) -> Question:
    total, bias = given.parameters, given.bias
    found = missing_factor(total, given.kernel, given.channels, given.filters, bias)
    kernel, channels, filters = given.kernel or found, given.channels or found, given.filters or found
    each, plus = total // filters, " + 1" * bias
    weights = f"Each filter has ${total} / {filters} = {each}$ parameters" + f", so {each - 1} weights" * bias
    if given.filters is None:
        name, prompt = "filters", "How many filters does the layer have?"
        facts = f"Its filters have size ${dims(kernel, kernel)}$, and its input has {plural(channels, 'channel')}."
        steps = rf"One filter has ${kernel}^2 \cdot {channels}{plus} = {each}$ parameters, so $K = {total} / {each} = {found}$."
        mistakes = {
            NO_BIAS: total // (each - bias),
            NO_CHANNELS: total // (kernel**2 + bias),
            "Counted a bias per input channel of each filter.": total // ((kernel**2 + bias) * channels),
            "Took the kernel's width for its area.": total // (kernel * channels + bias),
        }
    elif given.channels is None:
        name, prompt = "channels", "How many channels does the layer's input have?"
        facts = f"It has {plural(filters, 'filter')} of size ${dims(kernel, kernel)}$."
        steps = f"{weights}. Then $C = {each - bias} / {kernel}^2 = {found}$."
        mistakes = {
            "Took the kernel's width for its area.": found * kernel,
            "Gave the weights of one filter.": each - bias,
            "Counted a bias per input channel of each filter.": each // (kernel**2 + bias),
        }
    else:
        name, prompt = "kernel", "How wide is the kernel?"
        facts = f"It has {plural(filters, 'square filter')}, and its input has {plural(channels, 'channel')}."
        steps = f"{weights}. Then $F^2 = {each - bias} / {channels} = {found**2}$, so $F = {found}$."
        mistakes = {
            "Gave the kernel's area, not its width.": found**2,
            NO_CHANNELS: isqrt(each - bias),
            "Counted a bias per input channel of each filter.": isqrt(max(each // channels - bias, 0)),
        }
    return Question(
        f"A model summary lists {total} parameters for a convolutional layer, "
        f"{'including one bias per filter' if bias else 'which has no biases'}. {facts}",
        parts=[Number(name, prompt, found, mistakes=mistakes, weight=2)],
        solution=[rf"$K$ filters of width $F$ on $C$ channels have $(F^2 \cdot C{plus}) \cdot K$ parameters.", steps],
        room=3,
    )
