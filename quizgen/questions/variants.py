"""Drawing one fit variant of a template, trying again after each rejected draw."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any

from quizgen.questions.chance import Difficulty, Draw
from quizgen.questions.errors import Rejected, TemplateFault
from quizgen.questions.posed import Variant
from quizgen.questions.settling import Manner
from quizgen.questions.template import Template

ATTEMPTS = 200
STRUCTURES = 12


@dataclass(frozen=True, slots=True)
class Recipe:
    """What all versions of a slot share. `structure` seeds `draw.fixed`; None lets the structure vary too."""

    template: Template[Any]
    difficulty: Difficulty
    manner: Manner
    structure: str | None = None

    def draw(self, seed: str) -> Draw:
        return Draw(seed, self.structure or f"{seed}|structure", self.difficulty, self.manner.calculator)


def candidates(
    recipe: Recipe,
    seed: str,
    used: Container[str] = (),
    rejections: Counter[str] | None = None,
) -> Iterator[Variant]:
    """The fit variants among a fixed number of draws, leaving out those whose fingerprints are `used`."""
    template = recipe.template
    replay = f"at difficulty {recipe.difficulty} with seed '{seed.partition('|')[0]}'"
    for attempt in range(ATTEMPTS):
        draw = recipe.draw(f"{seed}|{attempt}")
        try:
            with template.faults_named(replay):
                givens = template.draw(draw)
                if not isinstance(givens, template.givens):
                    raise TypeError(f"Its draw returned {givens!r}, and not a {template.givens.__name__}.")
                variant = template.variant(givens, recipe.manner, draw, used)
        except Rejected as rejection:
            if rejections is not None:
                rejections[str(rejection)] += 1
        else:
            yield variant


def sample(template: Template[Any], seed: str, difficulty: Difficulty, manner: Manner) -> Variant:
    """Any one variant. `quizgen preview` and `quizgen check` both draw this way, so a seed replays a fault."""
    reasons: Counter[str] = Counter()
    recipe = Recipe(template, template.nearest_difficulty(difficulty), manner)
    for variant in candidates(recipe, seed, rejections=reasons):
        return variant
    raise never_fit(template, reasons)


def never_fit(template: Template[Any], reasons: Counter[str]) -> TemplateFault:
    return TemplateFault(
        f"{template.id} ({template.source}) had all its draws rejected, most often because: "
        f"{reasons.most_common(1)[0][0]}"
    )
