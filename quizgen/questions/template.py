"""A template: how to draw givens, and how to pose the question for any givens."""

import re
import traceback
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, Literal, get_type_hints

from pydantic import ValidationError

from quizgen.questions.chance import DIFFICULTIES, Chance, Difficulty, Draw
from quizgen.questions.errors import QuizgenError, Rejected, TemplateFault
from quizgen.questions.givens import G, Givens, explain, fingerprint, read_givens
from quizgen.questions.numbers import Real, Step
from quizgen.questions.posed import Variant
from quizgen.questions.question import Question
from quizgen.questions.rounding_steps import when_rounding
from quizgen.questions.settling import Manner, settle

REPEAT = "It repeats another question."
ID_PATTERN = r"[a-z0-9]+(-[a-z0-9]+)*/[a-z0-9]+(-[a-z0-9]+)*"


@dataclass(frozen=True, eq=False)
class Template(Generic[G]):
    id: str
    title: str
    givens: type[G]
    draw: Callable[[Draw], G]
    pose: Callable[..., Question]
    source: Path
    rounds_steps: bool = False
    kind: Literal["computed", "concept"] = "computed"
    difficulties: Sequence[Difficulty] = DIFFICULTIES
    formulas: Mapping[str, str] = field(default_factory=dict)
    calculator: bool = False
    written: bool = False
    revision: int = 1
    few_variants: str = ""
    unbalanced: str = ""

    def __post_init__(self) -> None:
        if not re.fullmatch(ID_PATTERN, self.id):
            raise TypeError(f"The id '{self.id}' should be topic/name, in lower case with hyphens.")
        if not self.difficulties or not set(self.difficulties) <= set(DIFFICULTIES):
            raise TypeError(f"The difficulties of '{self.id}' should be some of {DIFFICULTIES}.")

    @property
    def topic(self) -> str:
        return self.id.partition("/")[0]

    def nearest_difficulty(self, wanted: Difficulty) -> Difficulty:
        return min(self.difficulties, key=lambda level: abs(DIFFICULTIES.index(level) - DIFFICULTIES.index(wanted)))

    def question(self, givens: G, step: Step = lambda value: value) -> Question:
        return self.pose(givens, step) if self.rounds_steps else self.pose(givens)

    def variant(self, givens: G, manner: Manner, chance: Chance, used: Container[str] = ()) -> Variant:
        """Pose the question, measure its ranges, and put its options in order. One that is `used` is rejected."""
        data = givens.model_dump(mode="json")
        if (identity := fingerprint(self.id, self.givens, data)) in used:
            raise Rejected(REPEAT)
        steps: list[Real] = []

        def noted(value: Real) -> Real:
            steps.append(value)
            return value

        question = self.question(givens, noted)

        def solve(step: Step) -> list[Any]:
            with suppress(*(() if manner.strict else (ValueError, ArithmeticError))):
                return [part.value for part in self.question(givens, step).parts]
            return [part.value for part in question.parts]  # a rounding that leads nowhere widens nothing

        posed = settle(question, when_rounding(question, steps, solve), manner, chance)
        return Variant(
            template=self.id,
            revision=self.revision,
            fingerprint=identity,
            givens=data,
            answers=_as_json(question.answers),
            question=posed,
        )

    def solve(self, data: object, manner: Manner | None = None, chance: Chance | None = None) -> Variant:
        """The question for the user's own givens, which are never rejected for making a dull one."""
        givens = read_givens(self.givens, data)
        try:
            with self.faults_named("with these givens"):
                return self.variant(givens, manner or Manner(strict=False), chance or Chance(self.id))
        except Rejected as impossible:
            raise QuizgenError(f"{self.id} has no answer for these givens. {impossible}") from None

    @contextmanager
    def faults_named(self, replay: str) -> Iterator[None]:
        """A ValueError means that the givens have no answer. Any other exception is the template's own fault."""
        try:
            yield
        except (Rejected, QuizgenError):
            raise
        except ValidationError as error:
            raise Rejected(explain(error, self.givens)) from None
        except ArithmeticError as error:
            cause = "a division by zero" if isinstance(error, ZeroDivisionError) else "too large to compute"
            raise Rejected(f"One of the steps is {cause}.") from None
        except ValueError as error:
            raise Rejected(str(error)) from None
        except Exception as error:
            raise TemplateFault(f"{self.id} failed {replay}. {locate(error, self.source)}") from error


def locate(error: BaseException, source: Path) -> str:
    """An exception, and the line of the author's file that it came from."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename) == source]
    line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else None
    return f"{source}{f', line {line}' if line else ''}: {type(error).__name__}: {error}"


def _as_json(value: Any) -> Any:
    if isinstance(value, (int, str, float)) or value is None:
        return value
    if isinstance(value, (Fraction, Decimal)):
        top, bottom = value.as_integer_ratio()
        return top if bottom == 1 else top / bottom
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    return [_as_json(item) for item in value]


def template(
    id: str,
    *,
    title: str,
    draw: Callable[[Draw], G],
    difficulties: Sequence[Difficulty] = DIFFICULTIES,
    formulas: Mapping[str, str] | None = None,
    calculator: bool = False,
    revision: int = 1,
    few_variants: str = "",
    unbalanced: str = "",
) -> Callable[[Callable[[G], Question] | Callable[[G, Step], Question]], Template[G]]:
    """Make a template of a function from givens to a `Question`.

    The function may take a second argument, `step`, to hand to a solver whose steps a student would round.

    Args:
        id: `topic/name`.
        title: What an instructor sees in the catalogue. Students do not see it.
        draw: Draws the givens.
        difficulties: The levels that `draw` offers.
        formulas: Entries for an exam's formula sheet: LaTeX by name.
        calculator: Whether some of its questions need exp, log or a root. Those list their `lookups`.
        revision: Raise it when the same givens get other parts or another key.
        few_variants: Why the subject has fewer than 1,000 variants.
        unbalanced: Why the key cannot fall evenly on every rank or option.
    """

    def make(pose: Callable[..., Question]) -> Template[G]:
        code = pose.__code__
        model = get_type_hints(pose).get(code.co_varnames[0]) if code.co_argcount else None
        if not (isinstance(model, type) and issubclass(model, Givens)):
            raise TypeError(f"Annotate the first argument of {pose.__name__}() with its Givens class.")
        return Template(
            id=id,
            title=title,
            givens=model,  # type: ignore[arg-type]
            draw=draw,
            pose=pose,
            source=Path(code.co_filename),
            rounds_steps=code.co_argcount > 1,
            difficulties=tuple(difficulties),
            formulas=formulas or {},
            calculator=calculator,
            revision=revision,
            few_variants=few_variants,
            unbalanced=unbalanced,
        )

    return make
