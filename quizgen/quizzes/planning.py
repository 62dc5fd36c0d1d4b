"""From a blueprint to slots: which template fills each place, and how hard it is.

Planning draws version 1 as it goes, since only drawing shows whether a template has a new question left.
"""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from hashlib import blake2b
from typing import Any

from msgspec.structs import replace

from quizgen.questions.catalogue import Catalogue
from quizgen.questions.chance import DIFFICULTIES, Chance, Difficulty
from quizgen.questions.errors import QuizgenError
from quizgen.questions.template import REPEAT, Template
from quizgen.questions.variants import STRUCTURES, never_fit
from quizgen.quizzes.blueprint import Blueprint, Entry
from quizgen.quizzes.dealing import Dealer, item_of
from quizgen.quizzes.quiz import Item, Slot

Filled = tuple[Slot, Item]
_ALLOW_REUSE = "Change it or add 'reuse = true' to it, in a blueprint that you name with --blueprint."


def plan(blueprint: Blueprint, dealer: Dealer) -> list[Filled]:
    """The slots in order, each with its question on version 1."""
    entries = []
    seen: Counter[str] = Counter()
    for index, section in enumerate(blueprint.section):
        for number, entry in enumerate(section.questions, 1):
            # Named by what it asks and not by where it stands, so that a new entry leaves the others alone.
            seen[entry.subject] += 1
            name = blake2b(f"{entry.subject}|{seen[entry.subject]}".encode(), digest_size=5).hexdigest()
            place = (
                f"Section {index + 1}{f' ({section.title})' * bool(section.title)}, entry {number} ({entry.subject})"
            )
            entries.append((name, index, place, entry.model_copy(update={"reuse": entry.reuse or blueprint.reuse})))
    planner = _Planner(dealer)
    filled: dict[str, list[Filled]] = {}
    # What has least freedom goes first, so that a topic does not take the question that another entry names.
    for name, index, place, entry in sorted(entries, key=lambda each: (bool(each[3].topic), each[3].given is None)):
        try:
            filled[name] = planner.fill(name, index, entry)
        except QuizgenError as error:
            raise error if len(entries) == 1 else type(error)(f"{place}: {error}") from None
    return [pair for name, *_ in entries for pair in filled[name]]


def templates_of(entry: Entry, catalogue: Catalogue) -> list[Template[Any]]:
    """What an entry may draw from. Of a topic, only the templates that suit its style and difficulty."""
    names = catalogue.topic_names() if "all" in entry.topic else entry.topic
    pool = []
    for name in names:
        usable = [each for each in catalogue.topic(name).templates if not (each.written and entry.style == "choice")]
        pool += [each for each in usable if entry.difficulty in each.difficulties] or usable
    pool += map(catalogue.template, entry.template)
    if not pool:
        raise QuizgenError(f"{entry.subject} has only written questions, which cannot be asked as choices.")
    return list(dict.fromkeys(pool))


def fill_slot(dealer: Dealer, slot: Slot, *, ignore_avoided: bool = False) -> Filled | None:
    """Find a structure in which the slot has a new question. Points of 0 become the question's own weight."""
    dealer.rejections.clear()
    for attempt in range(STRUCTURES):
        trial = replace(slot, structure=f"{dealer.seed}|{slot.id}|structure|{attempt}")
        if variant := dealer.first(trial, ignore_avoided=ignore_avoided):
            trial = replace(trial, points=slot.points or Decimal(sum(part.weight for part in variant.question.parts)))
            item = item_of(trial, variant)
            dealer.remember([item])
            return trial, item
    if dealer.rejections and REPEAT not in dealer.rejections:
        raise never_fit(dealer.template(slot), dealer.rejections)
    return None


def slot_for(template: Template[Any], id: str, section: int, entry: Entry, difficulty: Difficulty) -> Slot:
    return Slot(
        id=id,
        template=template.id,
        title=template.title,
        points=entry.points or Decimal(0),
        difficulty=template.nearest_difficulty(difficulty),
        style=entry.style,
        section=section,
        formulas=dict(template.formulas),
        given=entry.given,
        reuse=entry.reuse,
    )


class _Planner:
    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._uses: Counter[object] = Counter()

    def fill(self, name: str, section: int, entry: Entry) -> list[Filled]:
        if entry.written is None and entry.given is None:
            return self._spread(name, section, entry)
        if entry.written is None:
            slot = slot_for(self._dealer.catalogue.template(entry.template[0]), name, section, entry, "medium")
        else:
            slot = _written_slot(name, section, entry)
        if filled := fill_slot(self._dealer, slot, ignore_avoided=entry.reuse):
            return [filled]
        raise QuizgenError(f"This question is fixed, and the avoided quiz has it too. {_ALLOW_REUSE}")

    def _spread(self, name: str, section: int, entry: Entry) -> list[Filled]:
        """Spread over the topics, then over their templates, and run from easy to hard."""
        pool = templates_of(entry, self._dealer.catalogue)
        chance = Chance(f"{self._dealer.seed}|{name}|plan")
        # A template that is named counts as a topic of its own.
        subject = {each: each.id if each.id in entry.template else each.topic for each in pool}
        asked: Counter[str] = Counter()
        spent: set[tuple[str, Difficulty]] = set()
        ignore_avoided = False
        ranked: list[tuple[tuple[int, int], Filled]] = []
        for place in chance.shuffled(range(entry.n)):
            wanted = entry.difficulty or DIFFICULTIES[(6 * place + 3) // (2 * entry.n)]
            while True:
                options = [
                    (template, level)
                    for template in chance.shuffled(pool)
                    for level in ([template.nearest_difficulty(wanted)] if entry.difficulty else template.difficulties)
                    if (template.id, level) not in spent
                ]
                if not options and entry.reuse and not ignore_avoided:
                    ignore_avoided, spent = True, set()
                    continue
                if not options:
                    raise QuizgenError(self._shortage(entry, len(ranked)))
                template, level = min(
                    options, key=lambda option: (asked[subject[option[0]]], self._cost(option[0], option[1], wanted))
                )
                slot = slot_for(template, f"{name}.{place}", section, entry, level)
                if filled := fill_slot(self._dealer, slot, ignore_avoided=ignore_avoided):
                    break
                spent.add((template.id, level))
            ranked.append(((DIFFICULTIES.index(level), self._uses[template.id, level]), filled))
            asked[subject[template]] += 1
            self._uses.update([template.id, (template.id, level)])
        return _apart([filled for _, filled in sorted(ranked, key=lambda pair: pair[0])])

    def _cost(self, template: Template[Any], level: Difficulty, wanted: Difficulty) -> float:
        # A concept question asked twice feels like a repeat much sooner than a calculation does.
        uses = self._uses[template.id]
        wear = 4 * uses + 1.5 if template.kind == "concept" else uses
        off_level = abs(DIFFICULTIES.index(level) - DIFFICULTIES.index(wanted))
        return wear + 1.1 * off_level + 0.8 * self._uses[template.id, level]

    def _shortage(self, entry: Entry, found: int) -> str:
        what = f"{entry.difficulty} questions" if entry.difficulty else "questions"
        if self._dealer.avoided:
            return f"{entry.subject} has only {found} {what} that the avoided quiz did not use, and needs {entry.n}. {_ALLOW_REUSE}"
        return (
            f"{entry.subject} gives only {found} distinct {what}, and {entry.n} were asked for. "
            "Ask for fewer, or add another topic or template."
        )


def _apart(slots: Sequence[Filled]) -> list[Filled]:
    """Keep a template from following itself where one difficulty ends and the next begins."""
    ordered = list(slots)
    for index in range(1, len(ordered) - 1):
        before, this, after = (slot for slot, _ in ordered[index - 1 : index + 2])
        if before.template == this.template and this.difficulty == after.difficulty:
            ordered[index], ordered[index + 1] = ordered[index + 1], ordered[index]
    return ordered


def _written_slot(name: str, section: int, entry: Entry) -> Slot:
    prompt = {
        "prompt": (entry.written or "").strip(),
        "answer": entry.answer,
        "rubric": entry.rubric or ["A right answer."],
    }
    concept = {"id": "written/question", "title": "Written question", "kind": "written", "lines": entry.lines}
    return Slot(
        id=name,
        template="written/question",
        title="Written question",
        points=entry.points or Decimal(0),
        difficulty=entry.difficulty or "medium",
        section=section,
        written=concept | {"prompts": [prompt]},
        reuse=entry.reuse,
    )
