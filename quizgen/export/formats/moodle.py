"""Moodle XML: a category for each slot, holding its variants."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from tempfile import TemporaryFile
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from quizgen.export.interface import File, Run
from quizgen.export.lms import cloze, fields, formulas, wording
from quizgen.export.lms.converting import PER_POSITION, Note, converted, note_instructions
from quizgen.export.lms.package import DECLARATION, add, around, serialised
from quizgen.export.lms.pictures import pictures
from quizgen.export.lms.pools import Asked, Entry, Pool, file_stem, pools_of
from quizgen.export.lms.strings import one_line
from quizgen.export.lms.writer import INLINE, Writer
from quizgen.questions.blocks import Block
from quizgen.questions.posed import ChoicePart, NumericPart, SequencePart, WrittenPart
from quizgen.quizzes.banks import difficulty_of
from quizgen.quizzes.quiz import Quiz

MOST_RIGHT_OPTIONS = 10
"""Moodle refuses a file with any fraction outside its own list, which ends at a tenth."""
_LONGEST_TAG = 50
_LOOKS = INLINE | {"table": f' class="table table-bordered"{INLINE["table"]}'}
"""Moodle's themes are built on Bootstrap, which takes the rules off a table that lacks its classes."""
_RISKY_BRACE = re.compile(r"\\[{}]|\{#|\{\d*:")


def files(quiz: Quiz, run: Run) -> Iterator[File]:
    questions = _Questions(quiz)

    def everything() -> Iterator[bytes]:
        for pool, made in converted("Moodle", quiz, run, pools_of(quiz, run), questions.question):
            yield serialised(_category(quiz, pool))
            yield from made

    root = Element("quiz")
    with TemporaryFile() as spool:  # so that a large file is not in memory while the workers are
        spool.write(DECLARATION)
        spool.writelines(around(root, root, everything()))
        spool.seek(0)
        content = spool.read()
    note_instructions("Moodle", quiz, run)
    yield File(f"{file_stem('moodle', quiz, run)}.xml", content)


def _category(quiz: Quiz, pool: Pool) -> Element:
    """The quiz's code is in the path, so that an exam never lands among the practice questions."""
    levels = [f"{one_line(quiz.form.title)} {quiz.code}".strip(), pool.topic, pool.name]
    # `//` is a slash within a name, and the spaces keep one at either end from joining a separator.
    path = "/".join(re.sub("^/|/$", r" \g<0> ", _name(level)).replace("/", "//") for level in levels)
    question = Element("question", type="category")
    add(add(question, "category"), "text", f"$course$/top/{path}")
    return question


def _name(text: str) -> str:
    """Moodle strips from a name whatever looks like a tag."""
    return text.replace("<", "＜").replace(">", "＞")


def _without_braces(html: str) -> str:
    """A brace in text could open an embedded answer, or make the MathJax filter escape the tags that follow it."""
    return html.replace("{", "&#123;").replace("}", "&#125;")


def _formula(latex: str, display: bool) -> str:
    html = formulas.latex(latex, display)
    risky = _RISKY_BRACE.search(latex) or latex.count("{") != latex.count("}")
    return _without_braces(html) if risky else html


def _html(parent: Element, tag: str, html: str, **attributes: str) -> Element:
    field = add(parent, tag, format="html", **attributes)
    add(field, "text", html)
    return field


def _attach(field: Element, blocks: Iterable[Block]) -> None:
    for name, png in pictures(blocks).items():
        add(field, "file", b64encode(png).decode(), name=name, path="/", encoding="base64")


def _start(question: Element, entry: Entry, type: str, stem: str) -> None:
    question.set("type", type)
    _attach(_html(question, "questiontext", stem), entry.body)


class _Questions:
    def __init__(self, quiz: Quiz) -> None:
        self._quiz = quiz
        self._writer = Writer(_formula, _LOOKS, "@@PLUGINFILE@@/", _without_braces)

    def question(self, pool: Pool, entry: Entry, note: Note) -> bytes:
        entry = _fitted(entry, note)
        question, part = Element("question"), entry.parts[0].part
        add(add(question, "name"), "text", _name(entry.title))
        add(question, "idnumber", entry.id)
        add(question, "defaultgrade", f"{entry.points:f}")
        tags = add(question, "tags")
        for tag in filter(None, (pool.topic, pool.slot.template[:_LONGEST_TAG], difficulty_of(self._quiz, pool.slot))):
            add(add(tags, "tag"), "text", tag)
        feedback = wording.feedback(entry, self._writer, diagnosed=(NumericPart,))
        _attach(_html(question, "generalfeedback", feedback), entry.solution)
        alone = len(entry.parts) == 1
        if isinstance(part, WrittenPart):
            self._essay(question, entry, part)
        elif alone and isinstance(part, NumericPart) and part.kind == "number":
            self._numerical(question, entry, part)
        elif alone and isinstance(part, ChoicePart) and len(part.key) <= MOST_RIGHT_OPTIONS:
            self._multichoice(question, entry, part)
        elif alone and isinstance(part, SequencePart) and len(part.stems) >= 2 and len(part.items) >= 3:
            self._matching(question, entry, part)
        else:
            self._cloze(question, entry, note)
        return serialised(question)

    def _numerical(self, question: Element, entry: Entry, part: NumericPart) -> None:
        _start(question, entry, "numerical", wording.stem(entry, self._writer) + wording.DECIMALS)
        # The first answer that matches wins, so the key comes first.
        for index, (value, slack, why) in enumerate(
            [(part.key[0], part.tolerance[0], ""), *cloze.wrong_values(part).get(0, ())]
        ):
            answer = add(question, "answer", fraction="0" if index else "100")
            add(answer, "text", f"{value:f}")
            add(answer, "tolerance", f"{slack:f}")
            _html(answer, "feedback", self._writer.inline(why))

    def _multichoice(self, question: Element, entry: Entry, part: ChoicePart) -> None:
        _start(question, entry, "multichoice", wording.stem(entry, self._writer))
        add(question, "single", "true" if part.kind == "choice" else "false")
        add(question, "shuffleanswers", "false")
        add(question, "answernumbering", "ABCD")
        right = f"{100 / len(part.key):.5f}".rstrip("0").rstrip(".")
        wrong = "0" if part.kind == "choice" else f"-{right}"
        for index, option in enumerate(part.options):
            fraction = right if index in part.key else wrong
            answer = _html(question, "answer", self._writer.inline(option), fraction=fraction)
            _html(answer, "feedback", self._writer.inline(fields.option_feedback(part, index)))

    def _matching(self, question: Element, entry: Entry, part: SequencePart) -> None:
        labels, writer = fields.menu(part), self._writer
        _start(question, entry, "matching", wording.stem(entry, writer, lambda _: fields.legend(part, labels, writer)))
        add(question, "shuffleanswers", "false")
        spare = [("", index) for index in range(len(labels)) if index not in part.key]
        for stem, index in [*zip(part.stems, part.key), *spare]:
            pair = _html(question, "subquestion", writer.inline(stem))
            add(add(pair, "answer"), "text", escape(labels[index], quote=False))

    def _essay(self, question: Element, entry: Entry, part: WrittenPart) -> None:
        _start(question, entry, "essay", wording.stem(entry, self._writer))
        add(question, "responseformat", "editor")
        add(question, "responsefieldlines", "10" if part.lines <= 8 else "20")
        _html(question, "graderinfo", wording.feedback(replace(entry, solution=()), self._writer))

    def _cloze(self, question: Element, entry: Entry, note: Note) -> None:
        weights = cloze.weights(entry.parts)
        if sum(weights[each.part.name] * cloze.field_count(each) for each in entry.parts) != entry.points:
            note("A cloze question's default mark is the sum of its boxes' whole weights. Set its mark in the quiz.")

        def area(each: Asked) -> str:
            assert not isinstance(each.part, WrittenPart)
            return cloze.area(each.part, weights[each.part.name], self._writer)

        numbers = any(isinstance(each.part, NumericPart) for each in entry.parts)
        _start(question, entry, "cloze", wording.stem(entry, self._writer, area) + wording.DECIMALS * numbers)


def _fitted(entry: Entry, note: Note) -> Entry:
    parts = [each for each in entry.parts if not isinstance(each.part, WrittenPart)]
    if not parts:
        return entry
    if len(parts) < len(entry.parts):
        note("A cloze question cannot hold an essay, so the written part and its marks are left out.")
    for index, each in enumerate(parts):
        if isinstance(each.part, SequencePart) and each.part.kind == "sequence":
            note(PER_POSITION)
            parts[index] = replace(each, part=fields.of_fixed_length(each.part))
    return replace(entry, parts=tuple(parts))
