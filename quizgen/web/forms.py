"""Reading what a form sent."""

from dataclasses import dataclass
from typing import Annotated, Any, get_args

from fastapi import Depends, Query, Request
from starlette.datastructures import ImmutableMultiDict

from quizgen.web import limits
from quizgen.web.errors import FieldError


@dataclass(frozen=True)
class Upload:
    """`name` is only ever shown, in messages."""

    content: bytes
    name: str


@dataclass(frozen=True)
class Fields:
    texts: ImmutableMultiDict[str, str]
    files: dict[str, Upload]

    def text(self, name: str, longest: int = 200) -> str:
        text = self.texts.get(name, "").strip()
        if len(text) > longest:
            raise FieldError(name, f"'{name}' has more than {longest:,} characters, which is the limit.")
        return text

    def all(self, name: str) -> list[str]:
        return self.texts.getlist(name)

    def under(self, prefix: str) -> dict[str, list[str]]:
        """The fields whose names start with this, by the rest of their names."""
        found: dict[str, list[str]] = {}
        for name, text in self.texts.multi_items():
            if name.startswith(prefix):
                found.setdefault(name.removeprefix(prefix), []).append(text)
        return found

    def whole(self, name: str) -> int | None:
        return whole_number(name, text) if (text := self.text(name)) else None

    def one_of(self, name: str, literal: Any) -> Any:
        """One of a `Literal`'s values, or None if the field is empty."""
        if (text := self.text(name)) and text not in get_args(literal):
            raise FieldError(name, f"'{name}' should be one of: {', '.join(get_args(literal))}.")
        return text or None

    def file(self, name: str) -> Upload:
        if name not in self.files:
            raise FieldError(name, "Choose a file first.")
        return self.files[name]


def whole_number(field: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise FieldError(field, f"'{text[:20]}' should be a whole number.")
    return int(text)


async def _read(request: Request) -> Fields:
    texts, files = [], {}
    async with request.form(max_files=2 if request.state.session else 0, max_fields=limits.FORM_FIELDS) as form:
        for name, value in form.multi_items():
            if isinstance(value, str):
                texts.append((name, value.replace("\r\n", "\n")))
            elif value.filename:
                files[name] = Upload(await value.read(), "".join(filter(str.isprintable, value.filename))[-80:])
    return Fields(ImmutableMultiDict(texts), files)


Sent = Annotated[Fields, Depends(_read)]
Picks = Annotated[list[str], Query(default_factory=list, max_length=300)]
"""The topics and templates that were ticked in the catalogue."""
