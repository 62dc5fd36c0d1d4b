"""Questions that step on each trap of the LMS formats."""

from fractions import Fraction

from quizgen.authoring import (
    Canvas,
    Choice,
    Choices,
    Givens,
    Grid,
    Matching,
    Number,
    Order,
    Question,
    Vector,
    Written,
    matrix,
    side_by_side,
    table,
    template,
)

TEXTS = [
    "=1+1 {1:NM:=5} {#1} ~ # %50% [box1]",
    "@SUM(A1) a<b & c>d &amp; </p> ]]> \"q\" 'r' {0}",
    "-x \\(y\\) $$ é 日本 ends in \\",
    "+tab\there, and a lone { and an ampersand &",
]
MARKDOWN = ["".join(f"\\{each}" if each in "\\$&<[" else each for each in text) for text in TEXTS]
WRONG = {"Off by one.": 8}


class Serial(Givens):
    serial: int


def awkward(name, *parts, body=(), solution=("Worked out.",), last=10**6, **options):
    def pose(given: Serial):
        asked = [part(given.serial) if callable(part) else part for part in parts]
        return Question(f"Number {given.serial}.", *body, parts=asked, solution=solution, **options)

    return template(f"awkward/{name}", title=name, draw=lambda draw: Serial(serial=draw.integer(1, last)))(pose)


def figure(label):
    canvas = Canvas(60, 40)
    canvas.text((30, 20), label)
    return canvas.figure(f'A "{label}" <here> {{')


def hostile_choice():
    return Choice("pick", MARKDOWN[3], MARKDOWN[1], options=MARKDOWN, mistakes={MARKDOWN[2]: MARKDOWN[0]})


def hostile_number():
    return Number("n", MARKDOWN[0], 7, mistakes={text: 10 + index for index, text in enumerate(MARKDOWN)})


BRACES = r"$\left\{ x < 1 \right.$" + "\n\n" + r"Then $\{a\}$, $x^{1:2} > 0$ and a bell " + "\x07"
SEVEN = Number("seven", "Give seven.", 7, mistakes=WRONG)

text_in_choice = awkward("text-in-choice", hostile_choice(), body=MARKDOWN, solution=MARKDOWN)
text_in_parts = awkward("text-in-parts", hostile_choice(), hostile_number(), body=[*MARKDOWN, BRACES])
text_in_blanks = awkward(
    "text-in-blanks", hostile_number(), SEVEN, body=[*MARKDOWN, BRACES, table(MARKDOWN, [MARKDOWN])]
)
text_in_matching = awkward(
    "text-in-matching", Matching("m", "Match.", MARKDOWN[::-1], stems=MARKDOWN, options=MARKDOWN)
)
formula_options = awkward("formula-options", Choice("c", "Which?", "=A1", options=["=A1", "+B2", "-C3", "@D4"]))
code = awkward("code", SEVEN, body=["```python\nif a < b:\n\tprint({1: 2})\n```\n\n3. third\n4. fourth"])

edges = awkward("edges", lambda n: Number("x", "Give it.", Fraction(3 * (n % 300) + 1, 300), places=2))
tiny = awkward("tiny", Number("p", "How likely?", Fraction(1, 70_000), figures=3, mistakes={"Too large.": 0.002}))
zero = awkward("zero", Number("z", "Give nothing.", 0, mistakes=WRONG))
close_mistakes = awkward(
    "close-mistakes", Number("x", "Give it.", Fraction(1, 3), places=2, mistakes={"First.": 0.5, "Second.": 0.51})
)
whole_grid = awkward(
    "whole-grid",
    Grid("g", "Fill it.", [[1, -20, 3000], [0, 5, 6]], mistakes={"Sign lost.": [[1, 20, 3000], [0, 5, 6]]}),
    body=[side_by_side(matrix([[1, -2], [3, 4]], "W"), matrix([[1, 2], [3, 4]], caption="Image", shaded=[(0, 1)]))],
)
wide_grid = awkward("wide-grid", Grid("g", "Fill it.", [list(range(row, row + 4)) for row in range(4)]))
decimal_grid = awkward(
    "decimal-grid",
    Grid(
        "g",
        "Fill it.",
        [[Fraction(1, 3), Fraction(2, 7)], [Fraction(-1, 6), 1]],
        places=3,
        row_labels=["$t=1$", "$t=2$"],
        column_labels=["Walk", "Run"],
        mistakes={"Rows swapped.": [[Fraction(-1, 6), 1], [Fraction(1, 3), Fraction(2, 7)]]},
    ),
)
sometimes_whole = awkward("sometimes-whole", lambda n: Vector("v", "Halve them.", [Fraction(n, 2), 3]))
steps = awkward(
    "steps",
    Choice("c", "Which norm suits?", "$L_1$", options=["$L_1$", "$L_2$"]),
    Number("d", "Measure with that norm.", Fraction(2, 3), places=2, weight=2),
    Number("after", "Then count the rest.", 4),
    final="d",
)

LETTERED = [f"Statement {letter}" for letter in "abcdefghijklm"]
three_right = awkward("three-right", Choices("c", "Which?", LETTERED[:3], options=LETTERED[:5]))
eleven_right = awkward("eleven-right", Choices("c", "Which?", LETTERED[:11], options=LETTERED))
matching = awkward(
    "matching", Matching("m", "Sort.", ["Low", "High", "Low"], stems=["$a$", "b", "c"], options=["Low", "High", "None"])
)
two_way = awkward("two-way", Matching("m", "Sort.", ["$x^2$", "$y$"], stems=["one", "two"], options=["$x^2$", "$y$"]))
path = awkward(
    "path",
    Order("o", "The path?", ["Run", "Run"], items=["Walk", "Run"], repeats=True, mistakes={"Greedy.": ["Walk", "Run"]}),
)
survivors = awkward(
    "survivors",
    Order(
        "o", "Which stay?", ["b2", "b1"], items=["b1", "b2", "b3", "b4"], any_length=True, mistakes={"Hasty.": ["b2"]}
    ),
)
WHY = Written("w", "Why?", "Because of $x$.", rubric=["Names the cause."])
essay = awkward("essay", WHY)
mixed = awkward("mixed", SEVEN, WHY, final="seven")

one_figure = awkward("one-figure", SEVEN, body=[figure("asked")], solution=[figure("solved")])
two_figures = awkward("two-figures", SEVEN, body=[side_by_side(figure("left"), figure("right"))])
long = awkward("long", SEVEN, body=["Many words. " * 1400])
few = awkward("few", SEVEN, last=5)
