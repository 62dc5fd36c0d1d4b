"""XML documents, and the zip of an IMS content package."""

from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
_GAP = "quizgen-children"


def add(parent: Element, tag: str, text: str | None = None, /, **attributes: str) -> Element:
    child = SubElement(parent, tag, attributes)
    child.text = text
    return child


def serialised(element: Element) -> bytes:
    return f"{tostring(element, encoding='unicode')}\n".encode()


def around(root: Element, parent: Element, children: Iterable[bytes]) -> Iterator[bytes]:
    """`root` with `children` at the end of `parent`, piece by piece, so that no tree holds a whole bank."""
    add(parent, _GAP)
    head, tail = serialised(root).split(f"<{_GAP} />".encode())
    yield head
    yield from children
    yield tail


def manifest(id: str, namespace: str, schema: str, version: str) -> tuple[Element, Element]:
    """A manifest, and its list of resources."""
    root = Element("manifest", xmlns=namespace, identifier=f"{id}_manifest")
    metadata = add(root, "metadata")
    add(metadata, "schema", schema)
    add(metadata, "schemaversion", version)
    add(root, "organizations")
    return root, add(root, "resources")


def resource(resources: Element, id: str, type: str, *files: str, needs: Iterable[str] = ()) -> None:
    entry = add(resources, "resource", identifier=id, type=type, href=files[0])
    for path in files:
        add(entry, "file", href=path)
    for other in needs:
        add(entry, "dependency", identifierref=other)


class Package:
    """A zip whose bytes depend on its content alone."""

    def __init__(self) -> None:
        self._buffer = BytesIO()
        self.names: dict[str, None] = {}
        # The lightest compression takes a third of the time, and this XML still shrinks tenfold.
        self._zip = ZipFile(self._buffer, "w", ZIP_DEFLATED, compresslevel=1)

    def document(self, path: str, pieces: Iterable[bytes]) -> None:
        with self._zip.open(path, "w") as file:
            file.write(DECLARATION)
            for piece in pieces:
                file.write(piece)

    def files(self, folder: str, files: Mapping[str, bytes]) -> None:
        """Add those that are not yet among `names`, without compressing them."""
        for name, content in files.items():
            if folder + name not in self.names:
                self.names[folder + name] = None
                self._zip.writestr(ZipInfo(folder + name), content, ZIP_STORED)

    def content(self) -> bytes:
        self._zip.close()
        return self._buffer.getvalue()
