"""Write the reference pages that come from the code: python3 scripts/generate_docs.py"""

import json
import re
from pathlib import Path

from typer.testing import CliRunner

import quizgen
from quizgen.cli.app import app
from quizgen.export.text import question_text
from quizgen.questions.catalogue import Catalogue, Topic
from quizgen.questions.posed import key_text

DOCS = Path(__file__).resolve().parent.parent / "docs"
NOTICE = "<!-- Written by scripts/generate_docs.py. -->"


def commands() -> str:
    def help_of(*command: str) -> str:
        result = CliRunner().invoke(app, [*command, "--help"], prog_name="quizgen", terminal_width=110)
        return f"```text\n{result.output.strip()}\n```"

    names = [command.name or "" for command in app.registered_commands]
    return "\n\n".join([NOTICE, "# Commands", help_of(), *(f"## {name}\n\n{help_of(name)}" for name in names)])


def index(topics: list[Topic]) -> str:
    def counts(*chosen: Topic) -> str:
        kinds = [template.kind for topic in chosen for template in topic.templates]
        return f"{kinds.count('computed')} | {kinds.count('concept')}"

    rows = [f"| [`{topic.name}`](catalogue/{topic.name}.md) | {topic.title} | {counts(topic)} |" for topic in topics]
    table = ["| Topic | | Computed templates | Concept questions |", "|---|---|---|---|", *rows]
    intro = "Each topic's page has a sample of every template. The [course map](course-map.md) lists them by subject."
    return "\n\n".join([NOTICE, "# Catalogue", intro, "\n".join([*table, f"| | In all | {counts(*topics)} |"])])


def topic_page(topic: Topic, catalogue: Catalogue) -> str:
    sections = [NOTICE, f"# {topic.title}"]
    for template in topic.templates:
        variant = quizgen.preview(template.id, seed="catalogue", templates=catalogue)
        facts = [template.kind, " / ".join(template.difficulties), *["needs a calculator"] * template.calculator]
        reasons = filter(None, [template.few_variants, template.unbalanced])
        keys = "  |  ".join(key_text(part) for part in variant.question.parts)
        sample = f"{question_text(variant.question)}\n\nKey: {keys}"
        sections += [f"## `{template.id}`", " ".join([f"{template.title} ({', '.join(facts)}).", *reasons])]
        sections.append(f"```text\n{re.sub(' +$', '', sample, flags=re.MULTILINE)}\n```")
        if template.kind == "computed":
            sections.append(f"Givens: `{json.dumps(variant.givens, ensure_ascii=False)}`")
    return "\n\n".join(sections)


def main() -> None:
    catalogue = Catalogue()
    pages = {"commands.md": commands(), "catalogue.md": index(catalogue.topics())}
    pages |= {f"catalogue/{topic.name}.md": topic_page(topic, catalogue) for topic in catalogue.topics()}
    (DOCS / "catalogue").mkdir(exist_ok=True)
    for name, text in pages.items():
        (DOCS / name).write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
