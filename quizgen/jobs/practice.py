"""Endless practice, with nothing stored about the student.

A question is named by a ticket. Its seed comes from the ticket and the link's key, so the student cannot know it, and
the ticket's signature covers the question's fingerprint, so it stops working once that question is put on a quiz.
"""

import hmac
import logging
import random
import secrets
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from datetime import UTC, datetime
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from quizgen.jobs.browsing import Templates, catalogue
from quizgen.jobs.refusals import NotFound
from quizgen.questions.catalogue import Catalogue
from quizgen.questions.chance import Difficulty, Draw
from quizgen.questions.errors import QuizgenError, Rejected
from quizgen.questions.posed import Style, Variant
from quizgen.questions.settling import Manner
from quizgen.questions.template import REPEAT, Template
from quizgen.questions.variants import Recipe, candidates
from quizgen.quizzes.blueprint import Entry
from quizgen.quizzes.planning import templates_of
from quizgen.quizzes.quiz import Item
from quizgen.quizzes.statements import statement_fingerprint, statements
from quizgen.store import database
from quizgen.store import practice as stored
from quizgen.store.practice import Practice as Practice

REMEMBERED = 40
"""How many questions seen, and how many templates missed, a history holds."""
_MOST_OWED = 3
_DRAWS_FOR_A_NEW_ONE = 4
_Count = Annotated[int, Meta(ge=0, le=10**6)]


class History(Struct, frozen=True):
    """What a student's browser remembers. `owed` counts, by template, the misses not yet made good."""

    done: _Count = 0
    right: _Count = 0
    seen: Annotated[tuple[str, ...], Meta(max_length=REMEMBERED)] = ()
    owed: Annotated[dict[str, Annotated[int, Meta(ge=1, le=_MOST_OWED)]], Meta(max_length=REMEMBERED)] = {}
    last: str = ""


@dataclass(frozen=True)
class Round:
    """One question. `second_try` is handed out with the first marking, and is what opens the solution."""

    ticket: str
    topic: str
    item: Item
    second_try: str


def share_practice(
    topics: Sequence[str] = (),
    template: Sequence[str] = (),
    *,
    title: str = "",
    difficulty: Difficulty | None = None,
    style: Style = "open",
    db: str | Path | None = None,
    templates: Templates = (),
) -> Practice:
    known = catalogue(templates)
    if not topics and not template:
        raise QuizgenError("Choose at least one topic to practise.")
    names = {*topics, *(known.template(id).topic for id in template)}
    title = title.strip() or (known.topic(*names).title if len(names) == 1 and "all" not in names else "Practice")
    now = datetime.now(UTC).isoformat(timespec="seconds")
    practice = Practice(
        secrets.token_hex(12), secrets.token_hex(32), now, title, tuple(topics), tuple(template), difficulty, style
    )
    if not _pool(practice, known):
        raise QuizgenError("Only written questions were chosen, and a person must mark those. Add a topic.")
    with database.writing(database.store_path(db), create=True) as connection:
        stored.save(connection, practice)
    return practice


def list_practice(*, db: str | Path | None = None) -> list[Practice]:
    with database.reading(database.store_path(db)) as connection:
        return stored.listing(connection)


def find_practice(token: str, *, db: str | Path | None = None) -> Practice:
    with database.reading(database.store_path(db)) as connection:
        if found := stored.find(connection, token):
            return found
    raise NotFound("This link leads to no practice. Check that you copied all of it, or ask your instructor.")


def end_practice(token: str, *, db: str | Path | None = None) -> None:
    with database.writing(database.store_path(db)) as connection:
        if not stored.drop(connection, token):
            raise NotFound("There is no such practice link.")


def next_round(
    practice: Practice, history: History, *, db: str | Path | None = None, templates: Templates = ()
) -> Round | None:
    """A question that is on no stored quiz, and if possible new to the student. None when there is none left."""
    known, repeat = catalogue(templates), None
    with database.reading(database.store_path(db)) as connection:
        for template in _by_need(practice, _pool(practice, known), history):
            for found in islice(_rounds(practice, template, known, stored.Reserved(connection)), _DRAWS_FOR_A_NEW_ONE):
                if _sign(practice, found.item.variant.fingerprint)[:6] not in history.seen:
                    return found
                repeat = repeat or found
    return repeat


def find_round(
    practice: Practice, ticket: str, *, db: str | Path | None = None, templates: Templates = ()
) -> Round | None:
    """None if the ticket is not one of ours, or its question has since changed or been put on a quiz."""
    known, (alias, level, nonce, *_) = catalogue(templates), [*ticket.split("-"), "", ""]
    template = next((each for each in _pool(practice, known) if _alias(practice, each) == alias), None)
    levels: dict[str, Difficulty] = {each[0]: each for each in get_args(Difficulty)}
    if template is None or levels.get(level) not in template.difficulties:
        return None
    with database.reading(database.store_path(db)) as connection:
        found = _round(practice, template, levels[level], nonce, known, stored.Reserved(connection))
    return found if found and hmac.compare_digest(found.ticket.encode(), ticket.encode()) else None


def after_showing(practice: Practice, history: History, shown: Round) -> History:
    return replace(history, seen=(*history.seen, _sign(practice, shown.item.variant.fingerprint)[:6])[-REMEMBERED:])


def after_first_try(history: History, tried: Round, *, right: bool) -> History:
    """A miss makes its template likelier until it has been made good. Sending the same answer again counts once."""
    if history.last == tried.ticket:
        return history
    alias, owed = tried.ticket.partition("-")[0], dict(history.owed)
    if (count := min(owed.pop(alias, 0) + (-1 if right else 2), _MOST_OWED)) > 0:
        owed[alias] = count
    return History(
        history.done + 1, history.right + right, history.seen, dict(list(owed.items())[-REMEMBERED:]), tried.ticket
    )


def _pool(practice: Practice, known: Catalogue) -> list[Template[Any]]:
    entry = Entry(
        topic=list(practice.topics),
        template=list(practice.templates),
        difficulty=practice.difficulty,
        style=practice.style,
    )
    return [each for each in templates_of(entry, known) if not each.written]


def _by_need(practice: Practice, pool: Sequence[Template[Any]], history: History) -> list[Template[Any]]:
    """A weighted shuffle. What is owed comes first about half of the time, however many templates there are."""
    owed = {each: history.owed.get(_alias(practice, each), 0) for each in pool}
    share = max(len(pool) / max(sum(owed.values()), 2), 1)
    return sorted(pool, key=lambda each: random.expovariate(1 + share * owed[each]))


def _rounds(practice: Practice, template: Template[Any], known: Catalogue, taken: Container[str]) -> Iterator[Round]:
    levels = [template.nearest_difficulty(practice.difficulty)] if practice.difficulty else list(template.difficulties)
    while levels:
        level = random.choice(levels)
        if found := _round(practice, template, level, secrets.token_hex(6), known, taken):
            yield found
        else:
            levels.remove(level)


def _round(
    practice: Practice, template: Template[Any], level: Difficulty, nonce: str, known: Catalogue, taken: Container[str]
) -> Round | None:
    name = f"{_alias(practice, template)}-{level[0]}-{nonce}"
    recipe = Recipe(_avoiding(template, taken), level, Manner(practice.style))
    try:
        variant: Variant | None = next(candidates(recipe, _sign(practice, f"seed {name}"), taken), None)
    except QuizgenError as fault:  # one faulty template must not stop a class from practising the others
        logging.getLogger("quizgen").warning("Practice passed over a template. %s", fault)
        return None
    if variant is None:
        return None
    ticket = f"{name}-{_sign(practice, f'ticket {name} {variant.fingerprint}')[:16]}"
    item = Item("", variant, tuple(Decimal(part.weight) for part in variant.question.parts))
    return Round(ticket, known.topic(template.topic).title, item, _sign(practice, f"second try {ticket}")[:16])


def _avoiding(template: Template[Any], taken: Container[str]) -> Template[Any]:
    """A concept question that shares one statement with an exam would give away that statement's truth."""

    def draw_others(draw: Draw) -> Any:
        givens = template.draw(draw)
        if any(statement_fingerprint(text) in taken for text in statements(vars(givens))):
            raise Rejected(REPEAT)
        return givens

    return changed(template, draw=draw_others) if template.kind == "concept" else template


def _alias(practice: Practice, template: Template[Any]) -> str:
    """A template's id can name the method, so students never see it."""
    return _sign(practice, template.id)[:8]


def _sign(practice: Practice, text: str) -> str:
    return hmac.digest(practice.key.encode(), text.encode(), "sha256").hex()
