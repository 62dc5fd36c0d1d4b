"""Writing a starter file: a template, concept questions or a blueprint."""

import re
from dataclasses import dataclass
from pathlib import Path

from quizgen.jobs.browsing import catalogue, folders_from_environment
from quizgen.questions.errors import QuizgenError
from quizgen.questions.template import ID_PATTERN


@dataclass(frozen=True)
class Starter:
    """The file that was written, and the command that tries it."""

    path: Path
    command: str


def new(name: str = "exam.toml", *, templates: str | Path | None = None) -> Starter:
    """`topic/name` is a template, `topic/name.toml` holds concept questions, and `name.toml` is a blueprint."""
    stem = name.removesuffix(".toml").removesuffix(".py")
    if "/" not in name and not name.endswith(".py"):
        path = Path(f"{stem}.toml")
        return _write(path, "blueprint", {"NAME": stem}, f"quizgen make --blueprint {path} --versions 2")
    if not re.fullmatch(ID_PATTERN, stem):
        raise QuizgenError(f"'{name}' should be topic/name, in lower case with hyphens, such as my-course/epochs.")
    topic, short = stem.split("/")
    folder = Path(templates or next(iter(folders_from_environment()), "templates"))
    known = catalogue([folder] * folder.is_dir())
    if topic in known.topic_names() and any(each.id == stem for each in known.topic(topic).templates):
        raise QuizgenError(f"There already is a template {stem}. Choose another name.")
    kind, ending = ("concepts", "toml") if name.endswith(".toml") else ("template", "py")
    command = f"quizgen preview {stem} --templates {folder}"
    return _write(folder / topic / f"{short}.{ending}", kind, {"TOPIC/NAME": stem}, command)


def _write(path: Path, kind: str, words: dict[str, str], command: str) -> Starter:
    text = (Path(__file__).with_name("starters") / f"{kind}.txt").read_text(encoding="utf-8")
    for word, replacement in words.items():
        text = text.replace(word, replacement)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise QuizgenError(f"Cannot write {path}: {error.strerror}. Choose another name.") from None
    return Starter(path, command)
