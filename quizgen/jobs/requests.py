"""What `make` or `bank` was asked for, as one blueprint."""

import secrets
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from quizgen.jobs.files import read_file
from quizgen.questions.catalogue import Catalogue
from quizgen.questions.errors import QuizgenError
from quizgen.quizzes.blueprint import MOST_BYTES, Blueprint, one_section, parse_blueprint, read_blueprint
from quizgen.quizzes.codes import new_code
from quizgen.quizzes.quiz import Kind, Paper, Quiz, Slot

BlueprintSource = str | Path | dict[str, Any] | Blueprint
"""A blueprint's file, or the blueprint itself."""

LONGEST_SEED = 200
MOST_LOGO_BYTES = 2_000_000
_LOGO_PIXELS = (900, 240)


@dataclass(frozen=True)
class Request:
    """`logo` is the picture itself, as a data: URL."""

    blueprint: Blueprint
    logo: str = ""

    def overridden(self, **settings: object) -> "Request":
        """With the settings that were given in place of the blueprint's own."""
        given = {name: value for name, value in settings.items() if value is not None}
        return Request(read_blueprint(self.blueprint.model_dump() | given), self.logo) if given else self

    def quiz(
        self, kind: Kind, seed: str, avoids: Sequence[str], slots: Sequence[Slot], papers: Sequence[Paper] = ()
    ) -> Quiz:
        return Quiz(
            code=new_code(),
            kind=kind,
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            seed=seed,
            form=self.blueprint.form(self.logo),
            blueprint=self.blueprint.model_dump(mode="json"),
            slots=tuple(slots),
            founders=len(papers),
            avoids=tuple(avoids),
            papers=tuple(papers),
        )


def listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def resolve(
    known: Catalogue,
    topics: Sequence[str],
    templates: Sequence[str],
    blueprint: BlueprintSource | None,
    n: int | None = None,
    difficulty: str | None = None,
    style: str | None = None,
    avoids: Sequence[str] = (),
    db: str | Path | None = None,
) -> Request:
    if (topics or templates) and blueprint is None:
        return _from_options(known, topics, templates, n, difficulty, style)
    if blueprint is None and not avoids:
        raise QuizgenError(
            "Say what to ask, with --topic, --template or --blueprint. 'quizgen topics' lists the topics."
        )
    if topics or templates or (n, difficulty, style) != (None, None, None):
        raise QuizgenError(
            "A blueprint sets the topics, templates, counts, difficulty and style, so leave out those options."
        )
    if blueprint is not None:
        return from_blueprint(blueprint, known)

    from quizgen.jobs.records import load

    return from_quiz(load(avoids[0], db=db), known)


def checked_seed(seed: str | int | None) -> str:
    """The default is too long to guess: quizgen is public, so whoever has the seed has the key."""
    text = secrets.token_hex(16) if seed is None else str(seed).strip()
    if not 0 < len(text) <= LONGEST_SEED or not text.isprintable():
        raise QuizgenError(f"The seed must be 1 to {LONGEST_SEED} printable characters.")
    return text


def _from_options(
    catalogue: Catalogue,
    topics: Sequence[str],
    templates: Sequence[str],
    n: int | None,
    difficulty: str | None,
    style: str | None,
) -> Request:
    data = one_section(topics, templates, n, difficulty, style)
    names = {name.strip().lower() for name in topics} | {catalogue.template(id).topic for id in templates}
    title = f"Quiz: {catalogue.topic(*names).title}" if len(names) == 1 and names != {"all"} else "Quiz"
    return Request(read_blueprint(data | {"title": title}))


def from_blueprint(blueprint: BlueprintSource, catalogue: Catalogue) -> Request:
    """Only a blueprint that is itself a file may name other files, which are found from its folder."""
    if not isinstance(blueprint, str | Path):
        read = blueprint if isinstance(blueprint, Blueprint) else read_blueprint(blueprint, "The blueprint")
        if read.logo or read.templates:
            raise QuizgenError(
                "'logo' and 'templates' name files, so they work only in a blueprint file on this computer."
            )
        return Request(read)
    path = Path(blueprint).expanduser()
    read = parse_blueprint(read_file(path, "blueprint", MOST_BYTES), str(path))
    if read.templates:
        folder = (path.parent / Path(read.templates).expanduser()).resolve()
        catalogue.add(folder)
        read = read.model_copy(update={"templates": str(folder)})
    return Request(read, _logo(path.parent / Path(read.logo).expanduser()) if read.logo else "")


def from_quiz(quiz: Quiz, catalogue: Catalogue) -> Request:
    """The request that made a stored quiz."""
    blueprint = read_blueprint(quiz.blueprint)
    if blueprint.templates and Path(blueprint.templates).exists():  # if it has moved, --templates names its new place
        catalogue.add(Path(blueprint.templates))
    return Request(blueprint, quiz.form.logo)


def _logo(path: Path) -> str:
    content = read_file(path, "logo", MOST_LOGO_BYTES)
    if len(content) > MOST_LOGO_BYTES:
        raise QuizgenError(f"The logo {path} is larger than {MOST_LOGO_BYTES:,} bytes, which is the limit.")
    if path.suffix.lower() == ".svg":
        from xml.etree.ElementTree import ParseError, fromstring

        try:
            fromstring(content)
        except ParseError as error:
            raise QuizgenError(f"The logo {path} is not valid SVG: {error}.") from None
        return f"data:image/svg+xml;base64,{b64encode(content).decode()}"

    from io import BytesIO

    from PIL import Image

    try:
        with Image.open(BytesIO(content)) as image:
            image.thumbnail(_LOGO_PIXELS)  # every paper carries a copy
            image.convert("RGBA").save(smaller := BytesIO(), "PNG")
    except (OSError, Image.DecompressionBombError):
        raise QuizgenError(f"The logo {path} cannot be read as a picture. Use a PNG, JPEG or SVG file.") from None
    return f"data:image/png;base64,{b64encode(smaller.getvalue()).decode()}"
