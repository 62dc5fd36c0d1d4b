"""Several PDFs as one."""

import re
from collections.abc import Sequence
from io import BytesIO
from threading import Lock

_STAMPS = re.compile(rb"/CreationDate\(D:[^)]*\)|/ID\[<\w+><\w+>\]")
"""PDFium writes the time near a file's start and a random id near its end. Both are optional, and would make reprints differ."""
_ENDS = 1 << 20
_pdfium = Lock()  # PDFium allows one call at a time in a process


class Stack:
    def __init__(self) -> None:
        from pypdfium2 import PdfDocument

        with _pdfium:
            self._document = PdfDocument.new()

    def add(self, content: bytes, *, double_sided: bool = False) -> None:
        """With `double_sided`, a blank page follows an odd one, so that the next document starts its own sheet."""
        from pypdfium2 import PdfDocument

        with _pdfium, PdfDocument(content) as source:
            self._document.import_pages(source)
            if double_sided and len(source) % 2:
                self._document.new_page(*source.get_page_size(0)).close()

    def content(self) -> bytes:
        output = BytesIO()
        with _pdfium, self._document:
            self._document.save(output)
        with output.getbuffer() as content:
            for start in (0, max(len(content) - _ENDS, 0)):
                for stamp in _STAMPS.finditer(bytes(content[start : start + _ENDS])):
                    content[start + stamp.start() : start + stamp.end()] = b" " * len(stamp[0])
        return output.getvalue()


def merged(contents: Sequence[bytes]) -> bytes:
    if len(contents) == 1:
        return contents[0]
    stack = Stack()
    for content in contents:
        stack.add(content)
    return stack.content()
