"""Titles and identifiers in the forms that every LMS keeps as they are."""

import re
from hashlib import blake2b

# XML 1.0 has no way to write these, and one of them makes an importer refuse the whole file.
UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join(UNWRITABLE.sub("", text).split())


def digest(content: bytes) -> str:
    """It starts with a letter and holds only letters, digits and `_`, which every LMS keeps as they are."""
    return f"qg_{blake2b(content, digest_size=10).hexdigest()}"
