"""A QTI 1.2 package in Canvas's dialect: one quiz, with a group for each slot that picks one variant."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from quizgen.export.interface import File, Run
from quizgen.export.lms import canvas_items, formulas
from quizgen.export.lms.converting import Note, converted
from quizgen.export.lms.narrowing import Room, narrowed
from quizgen.export.lms.package import Package, add, around, manifest, resource, serialised
from quizgen.export.lms.pictures import pictures
from quizgen.export.lms.pools import Entry, Pool, file_stem, pools_of, quiz_id, quiz_title
from quizgen.export.lms.writer import INLINE, Writer
from quizgen.quizzes.banks import is_varied
from quizgen.quizzes.quiz import Quiz

_ROOM = Room(number=True, blanks=float("inf"))
_FOLDER = "quizgen-figures/"
_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def files(quiz: Quiz, run: Run) -> Iterator[File]:
    pools = pools_of(quiz, run, cumulative=True)
    writer = Writer(formulas.latex, INLINE, f"%24IMS-CC-FILEBASE%24/{_FOLDER}")
    id, carried, figures = quiz_id(quiz, run, pools), list[Pool](), dict[str, bytes]()

    def item(pool: Pool, entry: Entry, note: Note) -> tuple[bytes, dict[str, bytes]]:
        content = canvas_items.item(narrowed(entry, pool, _ROOM, note), writer, note)
        return content, pictures(entry.body + entry.solution)

    def items(made: Iterator[tuple[bytes, dict[str, bytes]]]) -> Iterator[bytes]:
        for content, shown in made:
            figures.update(shown)
            yield content

    def groups() -> Iterator[bytes]:
        for pool, made in converted("Canvas", quiz, run, pools, item):
            carried.append(pool)
            group = _group(pool, f"{id}_{pool.number}")
            yield from around(group, group, items(made))

    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    section = add(add(root, "assessment", ident=id, title=quiz_title(quiz)), "section", ident="root_section")
    package = Package()
    package.document(f"{id}/{id}.xml", around(root, section, groups()))
    package.document(f"{id}/assessment_meta.xml", [serialised(_settings(quiz, id, carried, writer))])
    package.files(_FOLDER, figures)
    package.document("imsmanifest.xml", [serialised(_manifest(id, list(figures)))])
    if figures:
        run.notices.append(
            f"Canvas: The figures, those of the solutions too, go to the folder {_FOLDER[:-1]} in the course's Files. "
            "Set it to 'Only available with link', or students can browse them."
        )
    yield File(f"{file_stem('canvas', quiz, run, cumulative=True)}.zip", package.content())


def _group(pool: Pool, id: str) -> Element:
    group = Element("section", ident=id, title=pool.name)
    selection = add(add(group, "selection_ordering"), "selection")
    add(selection, "selection_number", "1")
    add(add(selection, "selection_extension"), "points_per_item", f"{pool.points:f}")
    return group


def _settings(quiz: Quiz, id: str, pools: Sequence[Pool], writer: Writer) -> Element:
    """It arrives unpublished. An exam keeps its solutions back, since others may not have sat it yet."""
    practice = quiz.kind == "worksheet" or is_varied(quiz)
    settings = {
        "title": quiz_title(quiz),
        "description": writer.paragraphs(quiz.form.instructions),
        "quiz_type": "assignment",
        "points_possible": f"{sum(pool.points for pool in pools):f}",
        "shuffle_answers": "false",
        "scoring_policy": "keep_highest",
        "allowed_attempts": "1",
        "hide_results": "" if practice else "always",
        "show_correct_answers": "true" if practice else "false",
        "available": "false",
    }
    root = Element("quiz", xmlns="http://canvas.instructure.com/xsd/cccv1p0", identifier=id)
    for name, value in settings.items():
        add(root, name, value)
    return root


def _manifest(id: str, figures: Sequence[str]) -> Element:
    root, resources = manifest(id, "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1", "IMS Content", "1.1.3")
    resource(resources, id, "imsqti_xmlv1p2", f"{id}/{id}.xml", needs=[f"{id}_settings"])
    del resources[0].attrib["href"]  # as in Canvas's own exports
    resource(resources, f"{id}_settings", _SETTINGS_TYPE, f"{id}/assessment_meta.xml")
    for name in figures:
        resource(resources, name.removesuffix(".png"), "webcontent", _FOLDER + name)
    return root
