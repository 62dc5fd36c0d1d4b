"""Blackboard's tab-separated upload, and Brightspace's CSV."""

import csv
import re
from html import escape
from zipfile import ZipFile

from tests.lms.readers.model import Field, Imported

FORMULA = re.compile(r"\s*[=+@]|\s*-(?![\d.]+$)")


def blackboard(paths):
    found = []
    for path in paths:
        lines = path.read_bytes().decode("ascii").splitlines()
        assert 0 < len(lines) <= 250 and all(lines)
        for line in lines:
            type, stem, *rest = cells = line.split("\t")
            assert not any(map(FORMULA.match, cells)) and "<img" not in line
            found.append(Imported(type, *_BLACKBOARD[type](stem, rest), pool=path.stem))
    return found


def _all_or_nothing(right):
    return lambda given: (float(given == right), "")


def _number(stem, rest):
    key, tolerance = map(float, rest)
    return stem, [Field("number")], lambda given: (float(abs(float(given[0]) - key) <= tolerance), "")


def _options(kind):
    def read(stem, rest):
        assert set(rest[1::2]) <= {"correct", "incorrect"} and len(rest) % 2 == 0
        right = [index for index, verdict in enumerate(rest[1::2]) if verdict == "correct"]
        return stem, [Field(kind, rest[::2])], _all_or_nothing([set(right)] if kind == "many" else right)

    return read


def _pairs(stem, rest):
    options = sorted(rest[1::2])
    assert len(set(options)) == len(options), "a matching must be one to one"
    mark = _all_or_nothing([options.index(right) for right in rest[1::2]])
    return stem + "".join(f"<p>{left}</p>" for left in rest[::2]), [Field("one", options) for _ in options], mark


def _blanks(stem, rest):
    accepted = {name: answers for name, *answers in (group.split("\t") for group in "\t".join(rest).split("\t\t"))}
    assert re.findall(r"\[(.*?)\]", stem) == list(accepted) and len(accepted) <= 10
    for index, name in enumerate(accepted):
        stem = stem.replace(f"[{name}]", f'<input data-field="{index}"/>')

    def mark(given):
        return float(all(each in answers for each, answers in zip(given, accepted.values(), strict=True))), ""

    return stem, [Field("text") for _ in accepted], mark


_BLACKBOARD = {
    "NUM": _number,
    "MC": _options("one"),
    "MA": _options("many"),
    "MAT": _pairs,
    "FIB_PLUS": _blanks,
    "ESS": lambda stem, rest: (stem, [Field("essay")], _all_or_nothing(None)),
}


def brightspace(paths):
    table, *figures = paths
    with table.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    assert all(len(row) == 5 and not any(map(FORMULA.match, row)) for row in rows)
    starts = [index for index, row in enumerate(rows) if row[0] == "NewQuestion"]
    return [_block(rows[start:end], figures) for start, end in zip(starts, [*starts[1:], None])]


def _html(text, flag):
    return text if flag == "HTML" else escape(text)


def _block(rows, figures):
    def named(name):
        return [row[1:] for row in rows if row[0] == name]

    type, options = rows[0][1], named("Option")
    texts = [_html(text, flag) for _, text, flag, _ in options]
    choices, matches = named("Choice"), named("Match")

    def mark(given):
        if type == "MC":
            return int(options[given[0]][0]) / 100, escape(options[given[0]][3])
        if type == "MS":
            assert named("Scoring")[0][0] == "RightAnswers"
            return sum((index in given[0]) == (row[0] == "1") for index, row in enumerate(options)) / len(options), ""
        return sum(choices[pick][0] == row[0] for pick, row in zip(given, matches, strict=True)) / len(matches), ""

    fields = {
        "MC": [Field("one", texts)],
        "MS": [Field("many", texts)],
        "M": [Field("one", [escape(row[1]) for row in choices]) for _ in matches],
        "WR": [Field("essay")],
    }[type]
    question = Imported(type, _html(*named("QuestionText")[0][:2]), fields, mark)
    question.title, question.id, question.points = named("Title")[0][0], named("ID")[0][0], float(named("Points")[0][0])
    question.feedback, question.pool = _html(*named("Feedback")[0][:2]), question.title.partition(", variant")[0]
    for name, *_ in named("Image"):
        with ZipFile(*figures) as package:
            question.pictures[name] = package.read(name)
    return question
