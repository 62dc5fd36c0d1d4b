"""A blueprint: what a quiz should hold. Every request becomes one, whether or not it came from a file."""

import datetime
import tomllib
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from quizgen.questions.chance import Difficulty
from quizgen.questions.errors import QuizgenError, suggestion
from quizgen.questions.givens import Givens, explain
from quizgen.questions.posed import Style
from quizgen.quizzes.quiz import Form, Heading, PaperSize

MOST_QUESTIONS = 2_000
MOST_VERSIONS = 10_000
MOST_QUESTIONS_IN_ALL = 500_000
MOST_BYTES = 1_000_000


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, datetime.date | int) and not isinstance(value, bool) else value


Line = Annotated[str, Field(max_length=200), BeforeValidator(_as_text)]
Prose = Annotated[str, Field(max_length=10_000)]
Names = Annotated[list[Annotated[str, BeforeValidator(_lower)]], Field(max_length=500), BeforeValidator(_listed)]


class Words(Givens):
    """The words printed on the form."""

    name: Line = "Name"
    id: Line = "Student ID"
    page: Line = "Page"
    of: Line = "of"
    paper: Line = "Paper"
    question: Line = "Question"
    mark: Line = "mark"
    marks: Line = "marks"
    score: Line = "Score"
    total: Line = "Total"
    answer: Line = "Answer"
    boxes: Line = "Write each answer in its box. For a choice, write its letter."
    calculator: Line = "Calculators are allowed."
    no_calculator: Line = "Calculators are not allowed."
    formulas: Line = "Formulas"
    extra_page: Line = "Extra room for working"
    sign_in: Line = "Sign-in list"
    signature: Line = "Signature"


class Entry(Givens):
    """Some questions from topics or templates, one with pinned givens, or a one-off written question."""

    topic: Names = []
    template: Names = []
    n: int = Field(default=1, ge=1, le=MOST_QUESTIONS, strict=True)
    points: Decimal | None = Field(default=None, gt=0, le=1000, decimal_places=2)
    difficulty: Annotated[Difficulty | None, BeforeValidator(_lower)] = None
    style: Annotated[Style, BeforeValidator(_lower)] = "open"
    given: dict[str, Any] | None = None
    written: Prose | None = None
    answer: Prose | None = None
    rubric: list[Prose] = []
    lines: int = Field(default=6, ge=1, le=25)
    reuse: bool = False

    @model_validator(mode="after")
    def _one_purpose(self) -> Self:
        if bool(self.topic or self.template) == (self.written is not None):
            raise ValueError("Give it a 'topic' or a 'template', or else a 'written' question")
        if self.given is not None and (self.topic or len(self.template) != 1 or self.n != 1):
            raise ValueError("'given' pins one question, so it needs one 'template', and no 'topic' or 'n'")
        if self.written is None and (self.answer or self.rubric):
            raise ValueError("'answer' and 'rubric' belong to a 'written' question")
        if self.written is not None and (not self.answer or self.n != 1):
            raise ValueError("A 'written' question needs an 'answer' for the key, and no 'n'")
        return self

    @property
    def subject(self) -> str:
        return ", ".join(self.topic + self.template) or "written"


class Section(Givens):
    title: Line = ""
    instructions: Prose = ""
    shuffle: bool = False
    questions: list[Entry] = Field(min_length=1)


class Blueprint(Givens):
    title: Line = "Exam"
    course: Line = ""
    date: Line = ""
    duration: Line = ""
    instructions: Prose = ""
    logo: str = ""
    paper: Annotated[PaperSize, BeforeValidator(_lower)] = "a4"
    language: str = Field(default="en", pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*$")
    words: Words = Field(default_factory=Words)
    calculator: bool | None = None
    cover: bool = True
    formula_sheet: bool = False
    templates: str = ""
    reuse: bool = False
    section: list[Section] = Field(min_length=1)

    @property
    def count(self) -> int:
        return sum(entry.n for section in self.section for entry in section.questions)

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if self.count > MOST_QUESTIONS:
            raise ValueError(f"It asks for {self.count:,} questions, and the limit is {MOST_QUESTIONS:,}")
        return self

    def form(self, logo: str = "") -> Form:
        return Form(
            title=self.title,
            words=self.words.model_dump(),
            sections=tuple(Heading(each.title, each.instructions, each.shuffle) for each in self.section),
            course=self.course,
            date=self.date,
            duration=self.duration,
            instructions=self.instructions,
            logo=logo,
            language=self.language,
            paper=self.paper,
            calculator=self.calculator,
            cover=self.cover,
            formula_sheet=self.formula_sheet,
        )


_TABLES: dict[str, type[Givens]] = {"": Blueprint, "words": Words, "section": Section, "questions": Entry}
_OTHER_WORDS = dict.fromkeys(("marks", "mark", "pts", "score", "weight"), "points") | {"count": "n", "number": "n"}


def read_blueprint(data: dict[str, Any], name: str = "The request") -> Blueprint:
    try:
        return Blueprint.model_validate(data)
    except ValidationError as error:
        unknown = [_unknown_key(each["loc"]) for each in error.errors() if each["type"] == "extra_forbidden"]
        raise QuizgenError(f"{name} is not valid. {' '.join(unknown[:3]) or explain(error, Blueprint)}") from None


def _unknown_key(path: Sequence[str | int]) -> str:
    """It offers only the keys of the table that this one stands in."""
    table = next((step for step in reversed(path[:-1]) if isinstance(step, str)), "")
    known, key = list(_TABLES[table].model_fields), str(path[-1])
    meant = _OTHER_WORDS.get(key.lower())
    hint = f" Did you mean '{meant}'?" if meant in known else suggestion(key, known)
    where = " ".join(f"#{step + 1}" if isinstance(step, int) else step for step in path)
    return f"'{where}' is not a known key." + (hint or f" The known ones there are: {', '.join(known)}.")


def parse_blueprint(content: bytes, name: str) -> Blueprint:
    """A blueprint from the content of a TOML file. It opens no file that the blueprint names."""
    if len(content) > MOST_BYTES:
        raise QuizgenError(f"{name} is larger than {MOST_BYTES:,} bytes, which is the limit for a blueprint.")
    try:
        data = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise QuizgenError(f"{name} is not UTF-8 text, as TOML must be. Save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise QuizgenError(f"{name} is not valid TOML: {error}.") from None
    return read_blueprint(data, name)


def one_section(
    topics: Sequence[str], templates: Sequence[str], n: int | None, difficulty: str | None, style: str | None
) -> dict[str, Any]:
    """The blueprint of a plain request."""
    n = n if n is not None else 10 if topics else len(templates)
    if not 1 <= n <= MOST_QUESTIONS:
        raise QuizgenError(f"The number of questions (--n) is {n:,}. It must be from 1 to {MOST_QUESTIONS:,}.")
    entry = {"topic": list(topics), "template": list(templates), "n": n, "difficulty": difficulty}
    return {"cover": False, "section": [{"questions": [entry | {"style": style or "open"}]}]}


def check_size(questions: int, versions: int) -> None:
    if not 1 <= versions <= MOST_VERSIONS:
        raise QuizgenError(f"The number of versions is {versions:,}. It must be from 1 to {MOST_VERSIONS:,}.")
    if questions * versions > MOST_QUESTIONS_IN_ALL:
        raise QuizgenError(
            f"{versions:,} versions of {questions:,} questions exceed the limit of {MOST_QUESTIONS_IN_ALL:,} in one quiz."
        )
