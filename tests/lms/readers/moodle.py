"""Moodle XML, read and marked as Moodle's question engine does."""

import re
from base64 import b64decode
from html import unescape

from lxml import etree

from tests.lms.readers.model import Field, Imported, sources

FRACTIONS = [0, 5, 10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90, 100, 500 / 6, 200 / 3, *(100 / n for n in range(3, 10))]
NUMBER = r"-?(?:\d+\.?\d*|\.\d+)"
OPENING = re.compile(r"\{(\d*):([A-Z_]+):")


def read(paths):
    found, category = [], None
    (path,) = paths
    for node in etree.parse(path).getroot():
        if node.get("type") == "category":
            category = node.findtext("category/text")
            continue
        stem, pictures = _with_files(node.find("questiontext"))
        feedback, more = _with_files(node.find("generalfeedback"))
        question = TYPES[node.get("type")](node, stem)
        question.stem = _filtered(question.stem)
        question.pool, question.title, question.id = category, node.findtext("name/text"), node.findtext("idnumber")
        question.feedback, question.pictures = _filtered(feedback), pictures | more
        question.points = question.points or float(node.findtext("defaultgrade"))
        question.tags = node.xpath("tags/tag/text/text()")
        assert 0 < len(question.title) <= 255 and "<" not in question.title
        assert 0 < len(question.id) <= 100 and not len(node.find("idnumber"))
        assert not node.xpath(".//text/*"), "HTML must be text, not child elements"
        found.append(question)
    return found


def levels(category):
    return [level.replace("//", "/").strip() for level in re.split(r"(?<!/)/(?!/)", category)]


def _with_files(node):
    """A field shows only the files that are inside it."""
    files = {f"@@PLUGINFILE@@/{file.get('name')}": b64decode(file.text) for file in node.findall("file")}
    assert set(sources(node.findtext("text"))) == set(files)
    return node.findtext("text"), files


def _filtered(html):
    """Where there is mathematics, the MathJax filter escapes every tag between a { and the next }."""
    if not re.search(r"\\[(\[]|\$\$", html):
        return html
    return re.sub(r"\{[^}]+\}", lambda inside: inside[0].replace("<", "&lt;").replace(">", "&gt;"), html)


def _fraction(answer):
    fraction = float(answer.get("fraction"))
    assert any(abs(abs(fraction) - allowed) < 0.001 for allowed in FRACTIONS), "this would reject the whole file"
    return fraction / 100


def _number_marker(answers):
    def mark(typed):
        for value, tolerance, fraction, feedback in answers:
            room = tolerance + 1e-14 * max(tolerance, abs(value), 1e-14)
            if value - room <= float(typed) <= value + room:
                return fraction, feedback
        return 0, ""

    return mark


def _choice_marker(answers):
    def mark(picked):
        ticks = picked if isinstance(picked, set) else {picked}
        return max(0, sum(answers[tick][0] for tick in ticks)), " ".join(answers[tick][1] for tick in ticks)

    return mark


def _numerical(node, stem):
    answers = [
        (
            float(each.findtext("text")),
            float(each.findtext("tolerance")),
            _fraction(each),
            each.findtext("feedback/text"),
        )
        for each in node.findall("answer")
    ]
    return Imported("numerical", stem, [Field("number")], lambda given: _number_marker(answers)(given[0]))


def _multichoice(node, stem):
    answers = [(_fraction(each), each.findtext("feedback/text")) for each in node.findall("answer")]
    single = node.findtext("single") not in ("false", "0", "")
    assert len(answers) >= 2 and node.findtext("shuffleanswers") == "false"
    assert abs(sum(max(fraction, 0) for fraction, _ in answers) - 1) < 1e-4
    field = Field("one" if single else "many", node.xpath("answer/text/text()"))
    return Imported("multichoice", stem, [field], lambda given: _choice_marker(answers)(given[0]))


def _matching(node, stem):
    pairs = [(each.findtext("text"), each.findtext("answer/text")) for each in node.findall("subquestion")]
    options, asked = sorted({right for _, right in pairs}), [right for left, right in pairs if left]
    assert len(asked) >= 2 and len(pairs) >= 3

    def mark(given):
        return sum(options[pick] == right for pick, right in zip(given, asked, strict=True)) / len(asked), ""

    lefts = "".join(f"<p>{left}</p>" for left, _ in pairs if left)
    return Imported("matching", stem + lefts, [Field("one", options) for _ in asked], mark)


def _essay(node, stem):
    assert node.findtext("graderinfo/text")
    return Imported("essay", stem, [Field("essay")], lambda given: (0, ""))


def _split(text, at):
    """Up to the first of these characters that has no backslash or ampersand before it."""
    end = re.search(rf"(?<![\\&])(?<!&amp;)[{at}]", text)
    return text[: end.start()], end[0], text[end.end() :]


def _unquoted(text):
    return unescape(text).replace(r"\}", "}").replace(r"\#", "#")


def _alternatives(rest):
    alternatives, stop = [], "~"
    while stop == "~":
        credit = re.match(r"=|%(-?\d+)%|", rest)
        answer, stop, rest = _split(rest[credit.end() :], "~#}")
        feedback = ""
        if stop == "#":
            feedback, stop, rest = _split(rest, "~}")
        alternatives.append((1 if credit[0] == "=" else int(credit[1] or 0) / 100, answer, _unquoted(feedback)))
    return alternatives, rest


def _embedded(type, alternatives):
    assert any(fraction == 1 for fraction, _, _ in alternatives)
    if type == "NUMERICAL":
        numbers = [re.fullmatch(rf"({NUMBER}):({NUMBER})", answer) for _, answer, _ in alternatives]
        answers = [(float(n[1]), float(n[2]), fraction, why) for n, (fraction, _, why) in zip(numbers, alternatives)]
        return Field("number", [n[1] for n in numbers]), _number_marker(answers)
    options, right = [_unquoted(answer) for _, answer, _ in alternatives], sum(each[0] for each in alternatives)
    assert len(options) >= 2
    if type == "MULTIRESPONSE":
        return Field("many", options), _choice_marker([((each[0] or -1) / right, each[2]) for each in alternatives])
    assert type == "MULTICHOICE_V" or (type == "MULTICHOICE" and not re.search(r"<|\\\(", "".join(options)))
    return Field("one", options), _choice_marker([(each[0], each[2]) for each in alternatives])


def _cloze(node, rest):
    assert not re.search(r"\{#\d+\}", rest), "Moodle's own placeholder"
    stem, weights, fields, markers = "", [], [], []
    while opening := OPENING.search(rest):
        stem += rest[: opening.start()]
        assert stem.count(r"\(") == stem.count(r"\)"), "a box inside a formula"
        alternatives, rest = _alternatives(rest[opening.end() :])
        field, marker = _embedded(opening[2], alternatives)
        stem += f'<input data-field="{len(fields)}"/>'
        weights.append(int(opening[1] or 1))
        fields.append(field)
        markers.append(marker)

    def mark(given):
        results = [marker(each) for marker, each in zip(markers, given, strict=True)]
        earned = sum(weight * fraction for weight, (fraction, _) in zip(weights, results))
        return earned / sum(weights), " ".join(feedback for _, feedback in results)

    assert fields and not node.findall("answer")
    return Imported("cloze", stem + rest, fields, mark, points=sum(weights))


TYPES = {"numerical": _numerical, "multichoice": _multichoice, "matching": _matching, "essay": _essay, "cloze": _cloze}
