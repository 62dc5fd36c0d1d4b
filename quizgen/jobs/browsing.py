"""Looking at the catalogue, and solving one question."""

import json
import os
import secrets
from collections.abc import Sequence
from pathlib import Path

from quizgen.questions.catalogue import Catalogue, Topic
from quizgen.questions.chance import DIFFICULTIES, Difficulty
from quizgen.questions.errors import QuizgenError
from quizgen.questions.posed import Style, Variant
from quizgen.questions.settling import Manner
from quizgen.questions.variants import sample

Templates = Catalogue | str | Path | Sequence[str | Path]
"""Folders of your own templates, or a catalogue that is already loaded."""

MOST_GIVENS_BYTES = 1_000_000


def catalogue(templates: Templates = ()) -> Catalogue:
    """The built-in templates, installed ones, and those in these folders and in QUIZGEN_TEMPLATES."""
    if isinstance(templates, Catalogue):
        return templates
    named = [templates] if isinstance(templates, str | Path) else templates
    return Catalogue([*folders_from_environment(), *named])


def folders_from_environment() -> list[str]:
    return [folder for folder in os.environ.get("QUIZGEN_TEMPLATES", "").split(os.pathsep) if folder]


def topics(name: str | None = None, *, templates: Templates = ()) -> list[Topic]:
    """Every topic with its templates, or the one named."""
    known = catalogue(templates)
    return known.topics() if name in (None, "all") else [known.topic(name or "")]


def preview(
    template: str,
    *,
    seed: str | int | None = None,
    difficulty: Difficulty = "medium",
    style: Style = "open",
    calculator: bool = True,
    templates: Templates = (),
) -> Variant:
    """One question. Nothing is stored."""
    if difficulty not in DIFFICULTIES or style not in ("open", "choice"):
        raise QuizgenError("The difficulty must be easy, medium or hard, and the style open or choice.")
    chosen = catalogue(templates).template(template)
    return sample(chosen, secrets.token_hex(4) if seed is None else str(seed), difficulty, Manner(style, calculator))


def solve(template: str, givens: object, *, templates: Templates = ()) -> Variant:
    """The question and its worked solution for your own givens. Its `answers` are unrounded."""
    return catalogue(templates).template(template).solve(givens)


def parse_givens(content: bytes, name: str) -> object:
    """The content of a JSON file of givens."""
    if len(content) > MOST_GIVENS_BYTES:
        raise QuizgenError(f"{name} is larger than {MOST_GIVENS_BYTES:,} bytes, which is the limit for givens.")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise QuizgenError(f"{name} is nested too deeply to be givens.") from None
    except ValueError as error:
        raise QuizgenError(f'{name} is not valid JSON: {error}. It should look like {{"kernel": 3}}.') from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"'{key}' is given twice")
        found[key] = value
    return found
