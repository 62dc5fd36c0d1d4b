"""A form for any template's givens, made from their JSON schema. The givens' own validation judges what is typed."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from quizgen.questions.errors import QuizgenError
from quizgen.questions.givens import Givens
from quizgen.web.givens_fields import Control, Field, Schema, read, word_for, written

MOST_ENTRIES = 200
# Steps in a field's name. A model may hold one of its own kind: a group unfolds by itself, and a branch when asked.
_DEEPEST_GROUP = 4
_DEEPEST_BRANCH = 24
_BY_DEPTH: tuple[Control, ...] = ("line", "list", "matrix", "stack")
_HINTS = {
    "list": "With commas between.",
    "matrix": "A row on each line.",
    "stack": "A row on each line, and an empty line between matrices.",
    "json": "As JSON.",
}


@cache
def _schema(model: type[Givens]) -> Schema:
    return model.model_json_schema()


class GivensForm:
    def __init__(self, model: type[Givens]) -> None:
        self._root = _schema(model)

    def filled(self, givens: Mapping[str, Any], schema: Schema | None = None, prefix: str = "") -> list[Field]:
        fields = self._fields(schema or self._root, prefix)
        for each in fields:
            value = givens.get(each.key)
            for index, entry in enumerate(_entries_of(each, value)):
                kind = next((at for at, member in enumerate(each.kinds) if _is_a(entry, member)), 0)
                each.entries.append((kind, self.filled(entry, each.kinds[kind], _prefix(each, index))))
            if value is None:
                each.text = "_" * (each.may_be_unknown and each.key in givens)
            elif not each.kinds or (each.control == "branch" and not each.entries):
                each.text = written(each, value)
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
        fields = self._fields(schema or self._root, prefix)
        for each in fields:
            if each.control == "group":
                each.entries = [(0, self.sent(texts, each.kinds[0], _prefix(each, 0), add=add, remove=remove))]
                continue
            each.text = each.text if each.control == "fixed" else texts.get(each.name, "")
            kinds = {str(at): at for at in range(len(each.kinds))}
            most = 0 if not kinds else 1 if each.control == "branch" else MOST_ENTRIES
            for index in range(most):
                if (name := f"{each.name}.{index}") != remove and (kind := kinds.get(texts.get(name, ""))) is not None:
                    inner = self.sent(texts, each.kinds[kind], _prefix(each, index), add=add, remove=remove)
                    each.entries.append((kind, inner))
            if (kind := kinds.get(add.removeprefix(f"{each.name} "))) is not None and len(each.entries) < most:
                each.entries.append((kind, self.sent({}, each.kinds[kind])))
        return fields

    def givens(self, fields: list[Field]) -> dict[str, Any]:
        """A field that is left empty takes its default."""
        found: dict[str, Any] = {}
        for each in fields:
            entries = [self.givens(members) for _, members in each.entries]
            if each.control == "group":
                typed = (member.key in entries[0] for member in each.entries[0][1] if member.control != "fixed")
                if each.required or any(typed):
                    found[each.key] = entries[0]
            elif entries:
                found[each.key] = _value_of(each, entries)
            elif each.text.strip():
                found[each.key] = read(each, each.text.strip())
        return found

    def _fields(self, schema: Schema, prefix: str) -> list[Field]:
        fields = []
        for key, described in schema.get("properties", {}).items():
            label = key if len(key) < 3 and key != "no" else key.replace("_", " ").capitalize()  # x and w1 are symbols
            each = Field(prefix + key, key, label, "json", required=key in schema.get("required", ()))
            self._choose_control(each, described)
            default = described.get("default")
            may_be_null = {"type": "null"} in described.get("anyOf", ())
            each.may_be_unknown = may_be_null and (each.required or default is not None)
            each.default = written(each, default) if default not in (None, [], {}) and not each.kinds else ""
            each.pair = any(len(option.get("prefixItems", ())) == 2 for option in self._options(described))
            form = "One value, or two." if each.pair else _HINTS.get(each.control, "")
            hints = (described.get("description", ""), form, "Type _ for the unknown." * each.may_be_unknown)
            each.hint = " ".join(filter(None, hints))
            fields.append(each)
        return fields

    def _choose_control(self, each: Field, described: Schema) -> None:
        """What no control fits is left to be typed as JSON."""
        depth, leaves = self._shape(described)
        only = leaves[0] if depth == 0 and len(leaves) == 1 else {}
        unfolds = each.name.count(".") < (_DEEPEST_GROUP if only else _DEEPEST_BRANCH)
        models = [leaf for leaf in leaves if "properties" in leaf and unfolds]
        types = {name for leaf in leaves if leaf not in models for name in _listed(leaf.get("type", "any"))}
        plain = not types & {"object", "array", "any"}
        each.textual = types == {"string"}
        if models:
            if depth == 1 and not types:
                each.control, each.kinds = "entries", models
            elif depth == 0 and plain:
                each.control, each.kinds = "group" if only else "branch", models
        elif isinstance(values := only.get("additionalProperties"), dict):
            each.control, each.kinds = "named", [_kind("row", name={"type": "string"}, value=values)]
        elif "const" in only:
            each.control, each.text = "fixed", word_for(only["const"])
        elif depth == 0 and (types == {"boolean"} or all("enum" in leaf for leaf in leaves)):
            each.control = "choice"
            each.choices = [word_for(option) for leaf in leaves for option in leaf.get("enum", (True, False))]
        elif plain and depth < len(_BY_DEPTH):
            each.control = _BY_DEPTH[depth]
        elif plain and (stack := self._options(described)[0].get("items")):
            each.control, each.kinds = "stacks", [_kind(each.label.removesuffix("s"), matrices=stack)]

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


def _kind(title: str, **properties: Schema) -> Schema:
    return {"title": title, "properties": properties, "required": list(properties)}


def _prefix(each: Field, index: int) -> str:
    return f"{each.name}." if each.control == "group" else f"{each.name}.{index}."


def _entries_of(each: Field, value: Any) -> list[Mapping[str, Any]]:
    match each.control:
        case "group":
            return [value or {}]
        case "branch":
            return [value] if isinstance(value, Mapping) else []
        case "entries":
            return list(value or ())
        case "named":
            return [{"name": name, "value": item} for name, item in (value or {}).items()]
        case "stacks":
            return [{"matrices": stack} for stack in value or ()]
    return []


def _value_of(each: Field, entries: list[dict[str, Any]]) -> Any:
    match each.control:
        case "branch":
            return entries[0]
        case "stacks":
            return [entry.get("matrices", []) for entry in entries]
        case "named":
            found = {entry["name"]: entry["value"] for entry in entries if {"name", "value"} <= entry.keys()}
            if len(found) < len(entries):
                raise QuizgenError(f"Each row of '{each.label}' needs a name of its own, and a value.")
            return found
    return entries
