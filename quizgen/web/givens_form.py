"""A form for any template's givens, made from their JSON schema. The givens' own validation judges what is typed."""

import csv
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from quizgen.jobs.browsing import parse_givens
from quizgen.questions.errors import QuizgenError
from quizgen.questions.givens import Givens

Schema = dict[str, Any]

MOST_ENTRIES = 200
_DEEPEST = 4  # a model may hold one of its own kind
_HINTS = {
    "list": "With commas between.",
    "matrix": "A row on each line.",
    "stack": "A row on each line, and an empty line between matrices.",
    "json": "As JSON.",
}


@dataclass
class Field:
    """One control, a `group` of them, or `entries`: a list of groups, such as a network's layers, of these `kinds`."""

    name: str
    key: str
    label: str
    control: str
    text: str = ""
    default: str = ""
    hint: str = ""
    required: bool = False
    textual: bool = False
    pair: bool = False
    may_be_unknown: bool = False
    choices: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    entries: list[tuple[int, list["Field"]]] = field(default_factory=list)


@cache
def _schema(model: type[Givens]) -> Schema:
    return model.model_json_schema()


class GivensForm:
    def __init__(self, model: type[Givens]) -> None:
        self._root = _schema(model)

    def filled(self, givens: Mapping[str, Any], schema: Schema | None = None, prefix: str = "") -> list[Field]:
        fields = []
        for each, members in self._fields(schema or self._root, prefix):
            value = givens.get(each.key)
            if each.control == "group":
                fields.append(replace(each, entries=[(0, self.filled(value or {}, members[0], f"{each.name}."))]))
                continue
            for index, entry in enumerate(value or () if members else ()):
                kind = next((at for at, member in enumerate(members) if _is_a(entry, member)), 0)
                each.entries.append((kind, self.filled(entry, members[kind], f"{each.name}.{index}.")))
            unknown = "_" * (each.may_be_unknown and each.key in givens)
            each.text = "" if members else unknown if value is None else _written(each, value)
            fields.append(each)
        return fields

    def sent(
        self,
        texts: Mapping[str, str],
        schema: Schema | None = None,
        prefix: str = "",
        *,
        add: str = "",
        remove: str = "",
    ) -> list[Field]:
        """The form as it was typed. `add` is a list's name and a kind, and `remove` an entry's name."""
        fields = []
        for each, members in self._fields(schema or self._root, prefix):
            if each.control == "group":
                inner = self.sent(texts, members[0], f"{each.name}.", add=add, remove=remove)
                fields.append(replace(each, entries=[(0, inner)]))
                continue
            each.text = each.text if each.control == "fixed" else texts.get(each.name, "")
            kinds = {str(at): at for at in range(len(members))}
            for index in range(MOST_ENTRIES if members else 0):
                if (name := f"{each.name}.{index}") != remove and (kind := kinds.get(texts.get(name, ""))) is not None:
                    each.entries.append((kind, self.sent(texts, members[kind], f"{name}.", add=add, remove=remove)))
            if (kind := kinds.get(add.removeprefix(f"{each.name} "))) is not None and len(each.entries) < MOST_ENTRIES:
                each.entries.append((kind, self.sent({}, members[kind])))
            fields.append(each)
        return fields

    def givens(self, fields: list[Field]) -> dict[str, Any]:
        """A field that is left empty takes its default."""
        found: dict[str, Any] = {}
        for each in fields:
            if each.control == "group":
                inner = self.givens(members := each.entries[0][1])
                if each.required or any(member.key in inner for member in members if member.control != "fixed"):
                    found[each.key] = inner
            elif each.entries:
                found[each.key] = [self.givens(members) for _, members in each.entries]
            elif each.text.strip():
                found[each.key] = _read(each, each.text.strip())
        return found

    def _fields(self, schema: Schema, prefix: str) -> list[tuple[Field, list[Schema]]]:
        found = []
        for key, described in schema.get("properties", {}).items():
            label = key if len(key) < 3 else key.replace("_", " ").capitalize()
            each = Field(prefix + key, key, label, "json", required=key in schema.get("required", ()))
            depth, leaves = self._shape(described)
            types = {name for leaf in leaves for name in _listed(leaf.get("type", "any"))}
            members = leaves if depth == 1 and all("properties" in leaf for leaf in leaves) else []
            each.textual = types == {"string"}
            each.pair = any(len(option.get("prefixItems", ())) == 2 for option in self._options(described))
            if members:
                each.control, each.kinds = "entries", [re.sub(r"\B(?=[A-Z])", " ", m["title"]).lower() for m in members]
            elif depth == 0 and len(leaves) == 1 and "properties" in leaves[0] and prefix.count(".") < _DEEPEST:
                each.control, members = "group", leaves
            elif depth == 0 and len(leaves) == 1 and "const" in leaves[0]:
                each.control, each.text = "fixed", _word(leaves[0]["const"])
            elif depth == 0 and (types == {"boolean"} or all("enum" in leaf for leaf in leaves)):
                each.control = "choice"
                each.choices = [_word(option) for leaf in leaves for option in leaf.get("enum", (True, False))]
            elif depth <= 3 and not types & {"object", "array", "any"}:
                each.control = ("line", "list", "matrix", "stack")[depth]
            default = described.get("default")
            each.may_be_unknown = {"type": "null"} in described.get("anyOf", ()) and (
                each.required or default is not None
            )
            each.default = _written(each, default) if default not in (None, [], {}) and not members else ""
            form = "One value, or two." if each.pair else _HINTS.get(each.control, "")
            hints = (described.get("description", ""), form, "Type _ for the unknown." * each.may_be_unknown)
            each.hint = " ".join(filter(None, hints))
            found.append((each, members))
        return found

    def _shape(self, schema: Schema, levels: int = 0) -> tuple[int, list[Schema]]:
        """How many lists deep the values lie, and what they may be."""
        options = self._options(schema)
        if len(options) != 1 or options[0].get("type") != "array" or levels > 3:
            return 0, options
        inner = options[0].get("prefixItems") or [options[0].get("items", {})]
        if any(each != inner[0] for each in inner):
            inner = [{"anyOf": inner}]
        depth, leaves = self._shape(inner[0], levels + 1)
        return depth + 1, leaves

    def _options(self, schema: Schema) -> list[Schema]:
        if "$ref" in schema:
            return self._options(self._root["$defs"][schema["$ref"].rpartition("/")[2]])
        if union := schema.get("anyOf") or schema.get("oneOf"):
            return [option for member in union for option in self._options(member)]
        return [] if schema.get("type") == "null" else [schema]


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _is_a(entry: Mapping[str, Any], member: Schema) -> bool:
    known = member["properties"]
    return all(key in known and known[key].get("const", value) == value for key, value in entry.items())


def _word(value: object) -> str:
    return "yes" if value is True else "no" if value is False else "_" if value is None else str(value)


def _written(each: Field, value: Any) -> str:
    def row(cells: Any, between: str = ", " if each.textual else "  ") -> str:
        words = map(_word, cells)
        return between.join('"' + word.replace('"', '""') + '"' if "," in word else word for word in words)

    match each.control:
        case "list":
            return row(value, ", ")
        case "matrix":
            return "\n".join(map(row, value))
        case "stack":
            return "\n\n".join("\n".join(map(row, matrix)) for matrix in value)
        case "json":
            return json.dumps(value, ensure_ascii=False)
    return _word(value)


def _read(each: Field, text: str) -> Any:
    def value(word: str) -> Any:
        if word == "_" or each.textual:
            return None if word == "_" else word
        word = word.replace("−", "-")
        return int(word) if re.fullmatch(r"-?[0-9]{1,15}", word) else {"yes": True, "no": False}.get(word, word)

    def row(line: str) -> list[Any]:
        if not each.textual:
            return [value(word) for word in re.split(r"[\s,;×\[\]()]+|(?<=[\d ])x(?=[\d ])", line) if word]
        try:
            return [value(word.strip()) for cells in csv.reader([line], skipinitialspace=True) for word in cells]
        except csv.Error as error:
            raise QuizgenError(f"'{each.label}' cannot be read: {error}.") from None

    def matrix(lines: str) -> list[list[Any]]:
        return [cells for line in re.split(r"\n" if each.textual else r"[\n;]|\]\s*,", lines) if (cells := row(line))]

    match "line" if text == "_" else each.control:
        case "list":
            cells = row(text)
            return cells[0] if len(cells) == 1 and each.pair else cells
        case "matrix":
            return matrix(text)
        case "stack":
            return [matrix(block) for block in re.split(r"\n[ \t]*\n", text) if block.strip()]
        case "json":
            return parse_givens(text.encode(), f"'{each.label}'")
    return value(text)
