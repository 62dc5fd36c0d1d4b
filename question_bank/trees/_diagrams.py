"""A decision tree as givens, in words and as a picture."""

from question_bank._wording import subscript
from quizgen.authoring import Canvas, Exact, Figure, Givens, Name, Positive, num
from quizgen.solvers.trees import leaves

_LEVEL = 32


class Tree(Givens):
    """The test "feature ≤ threshold", with features counted from 1. A leaf is the name of a class."""

    feature: Positive
    threshold: Exact
    yes: "Name | Tree"
    no: "Name | Tree"


def _test(tree: Tree) -> str:
    return f"x{subscript(tree.feature)} ≤ {num(tree.threshold).replace('-', '−')}"


def _in_words(tree: Tree | str) -> str:
    return tree if isinstance(tree, str) else f"(if {_test(tree)} then {_in_words(tree.yes)} else {_in_words(tree.no)})"


def _depth(tree: Tree | str) -> int:
    return 0 if isinstance(tree, str) else 1 + max(_depth(tree.yes), _depth(tree.no))


def diagram(tree: Tree, title: str) -> Figure:
    ends = leaves(tree)
    column = max(29, 6 + 4.4 * max(map(len, ends)))
    canvas = Canvas(round(column * len(ends) + 4), _LEVEL * _depth(tree) + 16)

    def draw(node: Tree | str, first: int, level: int) -> float:
        """Draws a subtree whose leaves start at column `first`, and returns where its top is."""
        y = 8 + _LEVEL * level
        if isinstance(node, str):
            x = 2 + column * (first + 0.5)
            canvas.text((x, y), node)
            return x
        left, right = draw(node.yes, first, level + 1), draw(node.no, first + len(leaves(node.yes)), level + 1)
        x, half = (left + right) / 2, 4 + 2.2 * len(_test(node))
        for end, word, way in ((left, "yes", -1), (right, "no", 1)):
            canvas.line((x, y + 7), (end, y + _LEVEL - 7), width=0.6)
            canvas.text(((x + end) / 2 + 5 * way, y + 13.5), word, anchor="end" if way < 0 else "start", size=7)
        canvas.box((x - half, y - 7), (x + half, y + 7), width=0.6)
        # A font's own subscripts are too small to tell apart in print.
        start, digits = x - half + 4, str(node.feature)
        canvas.text((start, y - 0.5), "x", anchor="start", size=9.5, italic=True)
        canvas.text((start + 4.6, y + 2), digits, anchor="start", size=8)
        canvas.text((start + 7 + 4 * len(digits), y), _test(node).partition(" ")[2], anchor="start")
        return x

    draw(tree, 0, 0)
    return canvas.figure(f"{title}: {_in_words(tree)}", title)
