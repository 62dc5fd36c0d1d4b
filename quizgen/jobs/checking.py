"""Stress-testing templates."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from quizgen.export.forking import under_way
from quizgen.export.interface import Progress, no_progress
from quizgen.export.printer import Printer
from quizgen.jobs.browsing import Templates, catalogue
from quizgen.jobs.inspection import Balance, form_of, variant_faults
from quizgen.questions.catalogue import Catalogue
from quizgen.questions.errors import QuizgenError, TemplateFault
from quizgen.questions.settling import Manner
from quizgen.questions.template import Template
from quizgen.questions.variants import Recipe, candidates, never_fit

DRAWS = 2_000
MOST_DRAWS = 100_000
ENOUGH_VARIANTS = 1_000
MOST_REJECTED = 0.9
_VERSIONS = 4


@dataclass
class Checkup:
    """What drawing one template many times showed. `variants` is estimated from how often draws repeated."""

    template: str
    draws: int = 0
    rejected: float = 0
    variants: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def text(self) -> str:
        figures = (
            f": about {self.variants:,} variant{'s' * (self.variants > 1)}, {self.rejected:.0%} of draws rejected"
            * bool(self.variants)
        )
        lines = [f"{'FAULT' if self.faults else 'ok   '} {self.template}{figures}"]
        return "\n      ".join([*lines, *self.faults, *(f"Note: {note}" for note in self.notes)])


def check(
    *targets: str | Path,
    draws: int = DRAWS,
    seed: str | int = "check",
    templates: Templates = (),
    printer: Printer | None = None,
    progress: Progress = no_progress,
) -> list[Checkup]:
    """Check templates, topics, files or folders; with none named, everything. A file that fails to load is a fault."""
    if not 1 <= draws <= MOST_DRAWS:
        raise QuizgenError(f"The number of draws must be from 1 to {MOST_DRAWS:,}.")
    known = catalogue(templates)
    chosen = list(dict.fromkeys(each for target in targets or ["all"] for each in _named(str(target), known)))
    checkups = [Checkup("(loading)", faults=known.faults)] if known.faults else []
    tasks = [partial(check_template, template, draws, str(seed)) for template in chosen]
    with under_way(tasks, draws * len(tasks), printer or Printer()) as results:
        for done, checkup in enumerate(results, 1):
            checkups.append(checkup)
            progress("Checking", done, len(chosen))
    if not checkups:
        raise QuizgenError(f"There is no template in {', '.join(map(str, targets))}.")
    return checkups


def _named(target: str, known: Catalogue) -> Sequence[Template[Any]]:
    if target == "all":
        return [each for topic in known.topics() for each in topic.templates]
    if target in known.topic_names():
        return known.topic(target).templates
    if Path(target).exists() or Path(target).suffix in (".py", ".toml"):
        return known.add(Path(target))
    return [known.template(target)] if "/" in target else known.topic(target).templates


def check_template(template: Template[Any], draws: int, seed: str) -> Checkup:
    checkup = Checkup(template.id, draws)
    faults: dict[str, str] = {}
    try:
        for kind, fault in _faults(template, draws, seed, checkup):
            faults.setdefault(kind, fault)  # one example of each kind is enough
    except TemplateFault as fault:
        faults["crash"] = str(fault)
    checkup.faults = list(faults.values())
    return checkup


def _faults(template: Template[Any], draws: int, seed: str, checkup: Checkup) -> Iterator[tuple[str, str]]:
    fingerprints: Counter[str] = Counter()
    rejections: dict[str, Counter[str]] = defaultdict(Counter)
    kept: Counter[str] = Counter()
    balance = Balance()
    for index in range(draws):
        level = template.difficulties[index % len(template.difficulties)]
        manners = [Manner(), Manner("choice"), *[Manner(calculator=False)] * (template.calculator and index % 4 == 0)]
        for manner in manners:
            options = f"--difficulty {level}{' --style choice' * (manner.style == 'choice')}{' --no-calculator' * (not manner.calculator)}"
            reasons: Counter[str] = Counter()
            found = candidates(Recipe(template, level, manner), f"{seed}-{index}", rejections=reasons)
            variant = next(found, None)
            if variant is None:
                raise never_fit(template, reasons)
            rejections[options] += reasons
            kept[options] += 1
            if manner == Manner():
                fingerprints[variant.fingerprint] += 1
                checkup.reasons += reasons
            elif manner.style == "choice":
                balance.add(variant)
            for fault in variant_faults(template, variant, manner, typeset=index < 30):
                yield fault[:30], f"{fault} Replay: quizgen preview {template.id} --seed {seed}-{index} {options}"
        if index < max(6, draws // 10):
            yield from _version_faults(Recipe(template, level, Manner(), f"{seed}-{index}"), checkup)
    checkup.rejected = checkup.reasons.total() / (checkup.reasons.total() + draws)
    for options, reasons in rejections.items():
        rate = reasons.total() / (reasons.total() + kept[options])
        if rate > MOST_REJECTED and kept[options] >= 20:
            yield (
                "rejections",
                f"{rate:.0%} of draws with {options} are rejected, most often because: {reasons.most_common(1)[0][0]}",
            )
    checkup.variants = _estimated_variants(fingerprints)
    if (
        template.kind == "computed"
        and checkup.variants < ENOUGH_VARIANTS
        and draws >= 1_000
        and not template.few_variants
    ):
        checkup.notes.append(
            f"It has only about {checkup.variants} variants. Widen its draw, or say why in few_variants."
        )
    if template.kind == "computed" and checkup.variants == 1 < draws and not template.few_variants:
        yield "variants", "Every draw gives the same question. Widen its draw, or say why in few_variants."
    if not template.unbalanced:
        yield from ((fault[:30], fault) for fault in balance.faults(template))


def _version_faults(recipe: Recipe, checkup: Checkup) -> Iterator[tuple[str, str]]:
    """Versions of one slot must ask for the same work, and there must be several."""
    template, used, forms = recipe.template, set[str](), set[object]()
    for version in range(_VERSIONS):
        for variant in candidates(recipe, f"{recipe.structure}-version{version}", used):
            used.add(variant.fingerprint)
            forms.add(form_of(variant))
            break
    if len(forms) > 1:
        yield (
            "structure",
            (
                f"Versions of one {recipe.difficulty} slot differ in their parts, boxes, tables or matrices: "
                f"{' against '.join(map(str, list(forms)[:2]))}. Choose the structure with draw.fixed."
            ),
        )
    if 0 < len(used) < _VERSIONS and template.kind == "computed" and not template.few_variants:
        note = f"Some {recipe.difficulty} slots have fewer than {_VERSIONS} versions. Fix less with draw.fixed."
        checkup.notes += [note] * (note not in checkup.notes)


def _estimated_variants(seen: Counter[str]) -> int:
    """Chao's lower bound: those seen, plus an estimate of the unseen from those seen just once and just twice."""
    times = Counter(seen.values())
    return len(seen) + times[1] * (times[1] - 1) // (2 * (times[2] + 1))
