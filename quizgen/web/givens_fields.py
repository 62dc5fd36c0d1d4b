"""One field of a form for givens, and how its value is written as text and read back."""

import csv
import json
import re
from dataclasses import dataclass, field
from typing import Any, Literal

from quizgen.jobs.browsing import parse_givens
from quizgen.questions.errors import QuizgenError

Schema = dict[str, Any]
Control = Literal[
    "fixed", "choice", "line", "list", "matrix", "stack", "json", "group", "entries", "named", "stacks", "branch"
]


@dataclass
class Field:
    """A control that holds `text`, or else `entries`: each a number among its `kinds`, and that kind's fields.

    A `group` has one entry, and `entries` a list of them, such as a network's layers. `named` is a mapping and `stacks`
    a list of stacks, with an entry for each item. A `branch` has either text or one entry, as a node of a tree does.
    """

    name: str
    key: str
    label: str
    control: Control
    text: str = ""
    default: str = ""
    hint: str = ""
    required: bool = False
    textual: bool = False
    pair: bool = False
    may_be_unknown: bool = False
    choices: list[str] = field(default_factory=list)
    kinds: list[Schema] = field(default_factory=list)
    entries: list[tuple[int, list["Field"]]] = field(default_factory=list)

    @property
    def kind_names(self) -> list[str]:
        return [re.sub(r"\B(?=[A-Z])", " ", kind["title"]).lower() for kind in self.kinds]


def word_for(value: object) -> str:
    return "yes" if value is True else "no" if value is False else "_" if value is None else str(value)


def written(each: Field, value: Any) -> str:
    def row(cells: Any, between: str = ", " if each.textual else "  ") -> str:
        words = map(word_for, cells)
        return between.join('"' + word.replace('"', '""') + '"' if "," in word else word for word in words)

    match each.control:
        case "list":
            return row(value, ", ")
        case "matrix":
            return "\n".join(map(row, value))
        case "stack":
            return "\n\n".join("\n".join(map(row, matrix)) for matrix in value)
        case "json":
            return json.dumps(value, ensure_ascii=False)
    return word_for(value)


def read(each: Field, text: str) -> Any:
    def value(word: str) -> Any:
        if word == "_" or each.textual:
            return None if word == "_" else word
        word = word.replace("−", "-")
        return int(word) if re.fullmatch(r"-?[0-9]{1,15}", word) else {"yes": True, "no": False}.get(word, word)

    def row(line: str) -> list[Any]:
        if not each.textual:
            return [value(word) for word in re.split(r"[\s,;×\[\]()]+|(?<=[\d ])x(?=[\d ])", line) if word]
        try:
            return [value(word.strip()) for cells in csv.reader([line], skipinitialspace=True) for word in cells]
        except csv.Error as error:
            raise QuizgenError(f"'{each.label}' cannot be read: {error}.") from None

    def matrix(lines: str) -> list[list[Any]]:
        return [cells for line in re.split(r"\n" if each.textual else r"[\n;]|\]\s*,", lines) if (cells := row(line))]

    match "line" if text == "_" else each.control:
        case "list":
            cells = row(text)
            return cells[0] if len(cells) == 1 and each.pair else cells
        case "matrix":
            return matrix(text)
        case "stack":
            return [matrix(block) for block in re.split(r"\n[ \t]*\n", text) if block.strip()]
        case "json":
            return parse_givens(text.encode(), f"'{each.label}'")
    return value(text)
