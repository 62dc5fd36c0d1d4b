"""A QTI 2.1 package: an item for each variant, and a test whose sections each select one."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element

from quizgen.export.interface import File, Run
from quizgen.export.lms import formulas, qti_items
from quizgen.export.lms.converting import Note, converted
from quizgen.export.lms.package import Package, add, manifest, resource, serialised
from quizgen.export.lms.pictures import pictures
from quizgen.export.lms.pools import Entry, Pool, file_stem, pools_of, quiz_id, quiz_title
from quizgen.export.lms.writer import CLASSES, STYLES, Writer
from quizgen.quizzes.quiz import Quiz

_FOLDER = "figures/"


def files(quiz: Quiz, run: Run) -> Iterator[File]:
    pools, writer = pools_of(quiz, run, cumulative=True), Writer(formulas.mathml, CLASSES, _FOLDER)
    test_id, package = quiz_id(quiz, run, pools), Package()
    root, resources = manifest(test_id, "http://www.imsglobal.org/xsd/imscp_v1p1", "QTIv2.1 Package", "1.0.0")

    def item(pool: Pool, entry: Entry, note: Note) -> tuple[str, bytes, dict[str, bytes]]:
        id = entry.id
        return id, serialised(qti_items.item(entry, id, writer)), pictures(entry.body + entry.solution)

    sections: dict[Pool, list[str]] = {}
    for pool, made in converted("QTI 2.1", quiz, run, pools, item):
        for id, content, figures in made:
            sections.setdefault(pool, []).append(id)
            package.document(f"{id}.xml", [content])
            package.files(_FOLDER, figures)
            used = [qti_items.STYLESHEET, *(_FOLDER + name for name in figures)]
            resource(resources, id, "imsqti_item_xmlv2p1", f"{id}.xml", *used)
    package.document(f"{test_id}.xml", [serialised(_test(quiz, test_id, sections, writer))])
    items = [id for section in sections.values() for id in section]
    resource(resources, test_id, "imsqti_test_xmlv2p1", f"{test_id}.xml", needs=items)
    rules = "".join(f".qg-{name} {{ {style} }}\n" for name, style in STYLES.items())
    package.files("", {qti_items.STYLESHEET: rules.encode()})
    package.document("imsmanifest.xml", [serialised(root)])
    yield File(f"{file_stem('qti21', quiz, run, cumulative=True)}.zip", package.content())


def _test(quiz: Quiz, id: str, sections: Mapping[Pool, Sequence[str]], writer: Writer) -> Element:
    title = quiz_title(quiz)
    test = Element("assessmentTest", xmlns=qti_items.NAMESPACE, identifier=id, title=title)
    qti_items.declare_scores(test, sum((pool.points for pool in sections), Decimal(0)))
    part = add(test, "testPart", identifier="part", navigationMode="nonlinear", submissionMode="individual")
    whole = add(part, "assessmentSection", identifier="questions", title=title, visible="true")
    if quiz.form.instructions:
        whole.append(qti_items.parsed("rubricBlock", writer.paragraphs(quiz.form.instructions), view="candidate"))
    for pool, items in sections.items():
        section = add(whole, "assessmentSection", identifier=f"slot{pool.number}", title=pool.name, visible="false")
        add(section, "selection", select="1")
        for item in items:
            add(section, "assessmentItemRef", identifier=item, href=f"{item}.xml")
    total = add(add(test, "outcomeProcessing"), "setOutcomeValue", identifier="SCORE")
    add(add(total, "sum"), "testVariables", variableIdentifier="SCORE")
    return test
