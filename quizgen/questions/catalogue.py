"""Finding topics and templates: the built-in bank, installed packages, and the folders that the user names."""

import sys
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.metadata import entry_points
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from threading import RLock
from typing import Any

from quizgen.questions.concepts import read_concepts
from quizgen.questions.errors import QuizgenError, suggestion
from quizgen.questions.template import Template, locate

ENTRY_POINT = "quizgen.templates"


@dataclass(frozen=True)
class Topic:
    name: str
    title: str
    templates: tuple[Template[Any], ...]

    def describe(self) -> dict[str, object]:
        templates = [
            {
                "id": each.id,
                "title": each.title,
                "kind": each.kind,
                "difficulties": each.difficulties,
                "calculator": each.calculator,
            }
            for each in self.templates
        ]
        return {"topic": self.name, "title": self.title, "templates": templates}


class Catalogue:
    """Every template that can be asked. A built-in topic is imported when it is first needed.

    A file that fails to load is described in `faults` and leaves the others usable.
    """

    def __init__(self, folders: Iterable[str | Path] = ()) -> None:
        self.faults: list[str] = []
        self._templates: dict[str, Template[Any]] = {}
        self._lock = RLock()
        self._built_in = {
            path.parent.name.replace("_", "-"): path.parent
            for path in sorted(_folder_of("question_bank").glob("*/topic.toml"))
        }
        self._unloaded = dict(self._built_in)
        self._titles: dict[str, str] = {}
        for entry in entry_points(group=ENTRY_POINT):
            try:
                self._load_folder(_folder_of(entry.module), entry.module)
            except ImportError as error:
                self.faults.append(f"The package '{entry.module}' offers templates but cannot be imported: {error}")
        for folder in folders:
            self.add(Path(folder))

    def add(self, path: Path) -> list[Template[Any]]:
        """Run the template files in a folder, or one file, and return their templates."""
        if not path.exists():
            raise QuizgenError(f"There is no template folder or file {path}.")
        path = path.resolve()
        if path.is_dir():
            self._load_folder(path, _package_for(path))
        else:
            self._load_file(path, path.parent, _package_for(path.parent))
        return [each for each in self._templates.values() if each.source.resolve().is_relative_to(path)]

    def topic_names(self) -> list[str]:
        return sorted({*self._built_in, *(each.topic for each in list(self._templates.values()))})

    def topics(self) -> list[Topic]:
        return [self.topic(name) for name in self.topic_names()]

    def topic(self, name: str) -> Topic:
        name = name.strip().lower()
        self._load_built_in(name)
        templates = [each for each in list(self._templates.values()) if each.topic == name]
        if not templates:
            hint = " That is a template's id, not a topic." if "/" in name else suggestion(name, self.topic_names())
            raise QuizgenError(f"There is no topic '{name}'.{hint} 'quizgen topics' lists them.{self._fault_note()}")
        title = self._titles.get(name, name.replace("-", " ").capitalize())
        return Topic(name, title, tuple(sorted(templates, key=lambda each: (each.kind, each.id))))

    def template(self, id: str) -> Template[Any]:
        id = id.strip().lower()
        self._load_built_in(id.partition("/")[0])
        if id not in self._templates:
            known = [each.id for topic in self.topics() for each in topic.templates]
            hint = " That is a topic; a template's id is topic/name." if id in self.topic_names() else ""
            own = "/" in id and id.partition("/")[0] not in self._built_in
            folder = " If it is one of your own, name the folder that holds it with --templates." * own
            raise QuizgenError(
                f"There is no template '{id}'.{hint or suggestion(id, known)}{folder} "
                f"'quizgen topics TOPIC' lists a topic's templates.{self._fault_note()}"
            )
        return self._templates[id]

    def _fault_note(self) -> str:
        return "".join(f"\nIt may be in a file that failed to load: {fault}" for fault in self.faults)

    def _load_built_in(self, topic: str) -> None:
        with self._lock:
            if folder := self._unloaded.pop(topic, None):
                self._load_folder(folder, f"question_bank.{folder.name}")

    def _load_folder(self, folder: Path, package: str) -> None:
        for path in _template_files(folder):
            self._load_file(path, folder, package)

    def _load_file(self, path: Path, folder: Path, package: str) -> None:
        try:
            if path.name == "topic.toml":
                title = tomllib.loads(path.read_text(encoding="utf-8-sig"))["title"]
                self._titles.setdefault(path.parent.name.replace("_", "-"), str(title))
                return
            found: list[Template[Any]]
            if path.suffix == ".toml":
                found = list(read_concepts(path, self.faults.append))
            else:
                module = import_module(".".join([package, *path.relative_to(folder).with_suffix("").parts]))
                found = [value for value in vars(module).values() if isinstance(value, Template)]
        except (Exception, SystemExit) as error:
            self.faults.append(locate(error, path))
            return
        for each in found:
            self._load_built_in(each.topic)  # so that a clash is laid at the newcomer's door
            first = self._templates.setdefault(each.id, each)
            if first.source.resolve() != each.source.resolve() or sum(other.id == each.id for other in set(found)) > 1:
                self.faults.append(f"{each.source}: the id '{each.id}' is already taken, in {first.source}.")


def _template_files(folder: Path) -> Iterator[Path]:
    """Python and TOML files in a folder and in its topic folders. Names that start with . or _ are passed over."""
    for pattern in ("*", "*/*"):
        for path in sorted(folder.glob(pattern)):
            hidden = any(part.startswith((".", "_")) for part in path.relative_to(folder).parts)
            if path.suffix in (".py", ".toml") and not hidden:
                yield path


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise ImportError(f"'{package}' is not a package")
    return Path(next(iter(spec.submodule_search_locations)))


def _package_for(folder: Path) -> str:
    """Import a folder as a package of its own, so that its files can share code and shadow no other module."""
    name = f"quizgen_templates_{blake2b(bytes(folder), digest_size=6).hexdigest()}"
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules.setdefault(name, module_from_spec(spec))
    return name
