"""A question's inputs: typed, frozen, validated, and the same after a trip through JSON."""

import json
import re
from fractions import Fraction
from functools import cache
from hashlib import blake2b
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)

from quizgen.questions.errors import QuizgenError, suggestion
from quizgen.questions.numbers import exact

MOST_VALUES = 20_000
MOST_DEPTH = 8
LARGEST_NUMBER = 10**12
LONGEST_TEXT = 4_000

_WRITTEN_NUMBER = re.compile(r"[+-]?(\d{1,30}/\d{1,30}|(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?\d{1,2})?)")


class Givens(BaseModel):
    """The base of every template's inputs."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


def _read_exact(value: object) -> Fraction:
    if isinstance(value, Fraction):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return exact(value)
    text = value.replace(" ", "").replace("−", "-") if isinstance(value, str) else ""
    if not _WRITTEN_NUMBER.fullmatch(text) or re.search(r"/0+$", text):
        raise ValueError('should be a number, such as 2, 0.25 or "1/3"')
    number = Fraction(text)
    if abs(number) > LARGEST_NUMBER or number.denominator > 10**30:
        raise ValueError(f"should lie between ±{LARGEST_NUMBER:,}, with at most 30 decimal places")
    return number


def _write_exact(value: Fraction) -> int | float | str:
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return top
    return top / bottom if 10**8 % bottom == 0 and abs(top) < 10**5 * bottom else str(value)


def _read_whole(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a whole number")
    if isinstance(value, str) and len(value) > 12:
        raise ValueError(f"should be a whole number below {LARGEST_NUMBER:,}")
    return value


def _read_pair(value: object) -> object:
    if isinstance(value, list | tuple) and len(value) != 2:
        raise ValueError("should be one number, or two for height and width")
    return value if isinstance(value, list | tuple) else (value, value)


def _rectangular(rows: list[list[Fraction]]) -> list[list[Fraction]]:
    if len({len(row) for row in rows}) > 1:
        raise ValueError("its rows should all have the same length")
    return rows


def _proportion(value: Fraction) -> Fraction:
    if not 0 <= value <= 1:
        raise ValueError("should lie between 0 and 1")
    return value


def _positive(value: Fraction) -> Fraction:
    if value <= 0:
        raise ValueError("should be greater than 0")
    return value


def _name(text: str) -> str:
    if not re.fullmatch(r"[^\s$\\*`{}][^\x00-\x1f$\\*`{}]{0,59}", text):
        raise ValueError("should be a name of 1 to 60 characters, without $ \\ * ` { }")
    return text


class _Story:
    """Marks a field whose words change the story and not the problem."""


T = TypeVar("T")

Cosmetic = Annotated[T, _Story]
Name = Annotated[str, AfterValidator(_name)]
Positive = Annotated[int, Field(gt=0), BeforeValidator(_read_whole)]
Count = Annotated[int, Field(ge=0), BeforeValidator(_read_whole)]
PositivePair = Annotated[tuple[Positive, Positive], BeforeValidator(_read_pair)]
CountPair = Annotated[tuple[Count, Count], BeforeValidator(_read_pair)]
Exact = Annotated[
    Fraction,
    PlainValidator(_read_exact),
    PlainSerializer(_write_exact, when_used="json"),
    WithJsonSchema({"type": ["number", "string"]}),
]
PositiveExact = Annotated[Exact, AfterValidator(_positive)]
Probability = Annotated[Exact, AfterValidator(_proportion)]
ExactVector = Annotated[list[Exact], Field(min_length=1)]
ExactMatrix = Annotated[list[ExactVector], Field(min_length=1), AfterValidator(_rectangular)]


def fingerprint(template_id: str, model: type[Givens], givens: dict[str, Any]) -> str:
    """What decides whether two questions are the same. It takes the givens as JSON.

    Each word of a cosmetic field counts only by where it first appears. So renaming the classes changes nothing,
    while giving a point another class does.
    """
    data = dict(givens)
    words: dict[str, int] = {}
    for field in _cosmetic_fields(model):
        data[field] = _anonymous(data[field], words)
    return blake2b(f"{template_id}{data}".encode(), digest_size=12).hexdigest()


@cache
def _cosmetic_fields(model: type[Givens]) -> tuple[str, ...]:
    return tuple(name for name, field in model.model_fields.items() if _Story in field.metadata)


def _anonymous(value: Any, words: dict[str, int]) -> Any:
    if isinstance(value, str):
        return words.setdefault(value, len(words))
    if isinstance(value, dict):
        return [[_anonymous(key, words), _anonymous(item, words)] for key, item in value.items()]
    return [_anonymous(item, words) for item in value] if isinstance(value, list) else value


G = TypeVar("G", bound=Givens)


def read_givens(model: type[G], data: object) -> G:
    """Validate givens that came from outside."""
    if not isinstance(data, dict):
        raise QuizgenError(f"The givens should be a JSON object with the fields: {', '.join(model.model_fields)}.")
    _check_limits(data)
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise QuizgenError(f"The givens are not valid. {explain(error, model)}") from None


def _check_limits(data: dict[str, Any]) -> None:
    level: list[Any] = [data]
    count = 0
    for _ in range(MOST_DEPTH + 1):
        level = [item for value in level for item in _children(value)]
        count += len(level)
        if count > MOST_VALUES:
            raise QuizgenError(f"The givens hold more than {MOST_VALUES:,} values, which is the limit.")
        for value in level:
            if isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
                raise QuizgenError(f"The givens hold a number that is not between ±{LARGEST_NUMBER:,}, the limit.")
            if isinstance(value, str) and len(value) > LONGEST_TEXT:
                raise QuizgenError(f"The givens hold a text of more than {LONGEST_TEXT:,} characters, the limit.")
    if level:
        raise QuizgenError(f"The givens are nested more than {MOST_DEPTH} deep, which is the limit.")


def _children(value: Any) -> Any:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list | tuple) else ()


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """Pydantic's findings as sentences that name the field, the value and the fix."""
    sentences = []
    # A misspelt field is also a missing one, and the misspelling is the cause.
    for problem in sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")[:3]:
        where = " ".join(f"#{step + 1}" if isinstance(step, int) else step for step in problem["loc"])
        message = problem["msg"].removeprefix("Value error, ").removeprefix("Input ").rstrip(".")
        if problem["type"] == "extra_forbidden":
            known = _field_names(model)
            hint = suggestion(str(problem["loc"][-1]), known) or f" The known ones are: {', '.join(known)}."
            sentences.append(f"'{where}' is not a known key.{hint}")
        elif problem["type"] == "missing":
            sentences.append(f"'{where}' is missing.")
        elif not where:
            sentences.append(f"{message}.")
        elif isinstance(problem["input"], dict):
            sentences.append(f"'{where}': {message}.")
        else:
            sentences.append(f"'{where}' is {json.dumps(problem['input'], default=str)[:60]}: {message}.")
    return " ".join(dict.fromkeys(sentences))


def _field_names(model: type[BaseModel]) -> list[str]:
    schema = model.model_json_schema()
    models = [schema, *schema.get("$defs", {}).values()]
    return list(dict.fromkeys(name for each in models for name in each.get("properties", ())))
