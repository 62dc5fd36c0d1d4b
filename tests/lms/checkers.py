"""Other people's readers of these formats."""

from functools import cache

from lxml import etree
from pyslet.qtiv2 import expressions, variables, xml
from qti_package_maker.common.package_integrity import check_package

from tests.lms.readers import qti21


@cache
def qti_schema(shared):
    return etree.XMLSchema(etree.parse(shared / "schemas/qti-2.1/imsqti_v2p1p2.xsd"))


def qti_problems(path, shared):
    """What the official schema has against the package's items and its test."""
    schema = qti_schema(shared)
    documents = [content for name, content in qti21.files_of(path).items() if name.startswith("qg_")]
    assert len(documents) == len(qti21.read([path])) + 1
    return {error.message for each in documents if not schema(etree.fromstring(each)) for error in schema.error_log}


def pyslet_score(source, **responses):
    """The score for the item's own correct responses, but for those given."""
    root = etree.fromstring(source)
    for shown in root.xpath("*[local-name() = 'itemBody' or local-name() = 'modalFeedback']"):
        root.remove(shown)  # pyslet cannot render MathML
    document = xml.QTIDocument()
    document.read(src=etree.tostring(root))
    for equal in document.root.find_children_depth_first(expressions.Equal):
        if isinstance(equal.tolerance, str):  # it does not split the two sides
            equal.tolerance = equal.tolerance.split()
    session = variables.ItemSessionState(document.root)
    session.begin_session()
    session.begin_attempt()
    for declared in root.findall("{*}responseDeclaration[{*}correctResponse]"):
        name, values = declared.get("identifier"), [value.text for value in declared.iter("{*}value")]
        key = float(values[0]) if declared.get("baseType") == "float" else values[0]
        session[name].set_value(responses.get(name, values if declared.get("cardinality") == "multiple" else key))
    session.end_attempt()
    return session["SCORE"].value


def package_problems(path):
    """It does not know Canvas's own prefix for the package's files."""
    return [problem for problem in check_package(str(path)) if "IMS-CC-FILEBASE" not in str(problem)]
