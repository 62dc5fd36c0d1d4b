"""Putting one PDF's pages behind another's, so that what all versions share is laid out only once."""

from functools import lru_cache
from io import BytesIO

from pikepdf import Name, Object, ObjectStreamMode, Pdf


@lru_cache(maxsize=4)
def _as_forms(backdrop: bytes) -> tuple[Pdf, list[Object]]:
    pdf = Pdf.open(BytesIO(backdrop))
    return pdf, [page.as_form_xobject(False) for page in pdf.pages]


def backed(content: bytes, backdrop: bytes) -> bytes:
    """The backdrop is marked as an artifact, so a screen reader passes over its empty boxes."""
    output = BytesIO()
    with Pdf.open(BytesIO(content)) as pdf:
        for number, (page, form) in enumerate(zip(pdf.pages, _as_forms(backdrop)[1])):
            name = page.add_resource(pdf.copy_foreign(form), Name.XObject, Name(f"/Backdrop{number}"))
            page.contents_add(pdf.make_stream(b"q\n"), prepend=True)
            page.contents_add(pdf.make_stream(f"\nQ /Artifact BMC {name} Do EMC".encode()))
        pdf.save(
            output, deterministic_id=True, object_stream_mode=ObjectStreamMode.generate, fix_metadata_version=False
        )
    return output.getvalue()
