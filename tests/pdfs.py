"""Reading a PDF as its reader meets it."""

import unicodedata

import pypdfium2


def page_texts(path):
    """Mathematical italics and special spaces come back as plain ones."""
    with pypdfium2.PdfDocument(path) as pdf:
        return [" ".join(unicodedata.normalize("NFKC", page.get_textpage().get_text_range()).split()) for page in pdf]


def text_of(path):
    return " ".join(page_texts(path))


def pictures(path, dpi=50):
    with pypdfium2.PdfDocument(path) as pdf:
        return [page.render(scale=dpi / 72, grayscale=True).to_pil().copy() for page in pdf]


def places(path, word):
    """Where a word stands: (page, x, y), to the nearest point."""
    found = []
    with pypdfium2.PdfDocument(path) as pdf:
        for number, page in enumerate(pdf):
            text = page.get_textpage()
            search = text.search(word, match_case=True, match_whole_word=True)
            while match := search.get_next():
                found.append((number, *(round(value) for value in text.get_charbox(match[0])[:2])))
    return found


def file_named(made, start):
    (path,) = [path for path in made.files if path.name.startswith(start)]
    return path
