"""People's text as part of a file's name."""

import re
import unicodedata


def slug(text: str, otherwise: str) -> str:
    """Letters and digits of any script, and hyphens. Short enough for any file system, even at four bytes each."""
    kept = "".join(
        each if unicodedata.category(each)[0] in "LMN" else "-" for each in unicodedata.normalize("NFC", text)
    )
    return re.sub("-+", "-", kept.lower())[:40].strip("-") or otherwise
