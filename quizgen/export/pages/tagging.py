"""The structure that a screen reader follows through a PDF made of pieces (ISO 32000-1, 14.7 and 14.8)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydyf import PDF, Array, Dictionary, String


@dataclass(frozen=True)
class Tag:
    """Each number among `content` stands for a marked run of text or a picture, counted from the start of its piece."""

    role: str
    content: "list[Tag | int]"
    alt: str = ""


def add_tags(pdf: PDF, pages: Sequence[Iterable[tuple[list[Tag | int], int]]]) -> None:
    """`pages` has the tags of each page's pieces, each with the number of its first mark on the page."""

    def added(**entries: object) -> Dictionary:
        pdf.add_object(dictionary := Dictionary(entries))
        return dictionary

    def element(tag: Tag, parent: Dictionary, page: Dictionary, first: int, owners: dict[int, bytes]) -> bytes:
        made = added(S=f"/{tag.role}", P=parent.reference, Pg=page.reference, K=Array())
        if tag.alt:
            made["Alt"] = String(tag.alt)
        for each in tag.content:
            if isinstance(each, int):
                owners[first + each] = made.reference
            made["K"].append(first + each if isinstance(each, int) else element(each, made, page, first, owners))
        return bytes(made.reference)

    parents = added(Nums=Array())
    root = added(Type="/StructTreeRoot", ParentTree=parents.reference)
    document = added(S="/Document", P=root.reference, K=Array())
    root["K"] = document.reference
    for number, (reference, pieces) in enumerate(zip(pdf.page_references, pages)):
        page, owners = pdf.objects[int(reference.split()[0])], dict[int, bytes]()
        page |= {"StructParents": number, "Tabs": "/S"}
        for tags, first in pieces:
            whole = [each for each in tags if isinstance(each, Tag)]
            for tag in whole if len(whole) == len(tags) else [Tag("Div", tags)]:
                document["K"].append(element(tag, document, page, first, owners))
        parents["Nums"] += [number, Array(owners[mark] for mark in range(len(owners)))]
    pdf.catalog |= {
        "StructTreeRoot": root.reference,
        "MarkInfo": Dictionary({"Marked": "true"}),
        "ViewerPreferences": Dictionary({"DisplayDocTitle": "true"}),
    }
