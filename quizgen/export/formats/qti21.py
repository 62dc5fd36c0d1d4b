"""A QTI 2.1 package: an item for each variant, and a test whose sections each select one."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element

from quizgen.export.interface import File, Run
from quizgen.export.lms import formulas, qti_items
from quizgen.export.lms.changes import Conversion, Note
from quizgen.export.lms.package import Package, add, manifest, resource, serialised
from quizgen.export.lms.pictures import Pictures
from quizgen.export.lms.pools import Entry, Ids, Pool, file_stem, one_line, pools_of, quiz_id
from quizgen.export.lms.writer import CLASSES, STYLES, Writer
from quizgen.quizzes.quiz import Quiz

_FOLDER = "figures/"


def files(quiz: Quiz, run: Run) -> Iterator[File]:
    pools = pools_of(quiz, run, cumulative=True)
    conversion, ids, pictures = Conversion("QTI 2.1", quiz, run, pools), Ids(), Pictures(_FOLDER)
    writer = Writer(formulas.mathml, CLASSES, pictures.source)
    test_id, package = quiz_id(quiz, run, pools), Package()
    root, resources = manifest(test_id, "http://www.imsglobal.org/xsd/imscp_v1p1", "QTIv2.1 Package", "1.0.0")

    def write(entry: Entry, note: Note) -> str:
        id = ids.of(entry)
        item = qti_items.item(entry, id, writer)
        package.document(f"{id}.xml", [serialised(item)])
        images = dict.fromkeys(image.attrib["src"] for image in item.iter("img"))
        resource(resources, id, "imsqti_item_xmlv2p1", f"{id}.xml", qti_items.STYLESHEET, *images)
        return id

    sections = {pool: list(conversion.each(pool, write)) for pool in pools}
    conversion.finish()
    package.document(f"{test_id}.xml", [serialised(_test(quiz, test_id, sections, writer))])
    items = [id for section in sections.values() for id in section]
    resource(resources, test_id, "imsqti_test_xmlv2p1", f"{test_id}.xml", needs=items)
    rules = "".join(f".qg-{name} {{ {style} }}\n" for name, style in STYLES.items())
    package.files("", {qti_items.STYLESHEET: rules.encode()})
    package.files(_FOLDER, pictures.take(run))
    package.document("imsmanifest.xml", [serialised(root)])
    yield File(f"{file_stem('qti21', quiz, run, cumulative=True)}.zip", package.content())


def _test(quiz: Quiz, id: str, sections: Mapping[Pool, Sequence[str]], writer: Writer) -> Element:
    title = one_line(quiz.form.title) or "Quiz"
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
