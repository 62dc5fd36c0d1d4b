"""A Canvas package, read under the limits of both Classic and New Quizzes, and marked as Classic does."""

import re
from decimal import Decimal
from html import escape
from zipfile import ZipFile

from lxml import etree

from tests.lms.readers.model import Field, Imported, sources

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"


def bare(content, namespace):
    root = etree.fromstring(content)
    for node in root.iter():
        assert etree.QName(node).namespace == namespace
        node.tag = etree.QName(node).localname
    return root


def documents(path):
    """The package's files, its quiz and its settings."""
    with ZipFile(path) as package:
        files = {name: package.read(name) for name in package.namelist()}
        assert len(files) == len(package.namelist())
    assert b"imsqti_v2" not in files["imsmanifest.xml"], "Classic would skip the conversion"
    manifest = bare(files["imsmanifest.xml"], "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")
    assert {"imsmanifest.xml", *manifest.xpath("//file/@href")} == set(files)
    (entry,) = manifest.xpath("//resource[@type='imsqti_xmlv1p2']")
    (meta,) = manifest.xpath("//resource[@identifier=$id]/@href", id=entry.find("dependency").get("identifierref"))
    quiz = bare(files[entry.find("file").get("href")], QTI)
    settings = bare(files[meta], "http://canvas.instructure.com/xsd/cccv1p0")
    assert entry.get("identifier") == settings.get("identifier") == quiz.find("assessment").get("ident")
    return files, quiz, settings


def read(paths):
    files, quiz, settings = documents(*paths)
    found, total = [], 0
    for group in quiz.xpath("assessment/section[@ident='root_section']/section"):
        assert group.findtext(".//selection_number") == "1" and group.findall("item") and not group.findall("section")
        total += (points := Decimal(group.findtext(".//points_per_item")))
        for item in group.findall("item"):
            question = _item(item)
            question.pool, question.points = group.get("title"), float(points)
            for source in sources(question.stem + question.feedback):
                base, _, name = source.partition("/")
                assert base == "%24IMS-CC-FILEBASE%24"
                question.pictures[source] = files[name]
            found.append(question)
    assert total == Decimal(settings.findtext("points_possible"))
    return found


def _item(item):
    assert item.findtext(".//fieldlabel") == "question_type"
    (stem,) = item.xpath("presentation/material/mattext[@texttype='text/html']/text()")
    assert len(stem) <= 16_384 and not re.search(r"<svg|<script|src=\"data:", stem)
    assert re.fullmatch(r"[A-Za-z]\w*", item.get("ident"), re.ASCII)
    labels = item.xpath(".//response_lid//response_label/@ident")
    assert all(map(str.isdigit, labels)) and len(set(labels)) == len(labels)
    comments = {each.get("ident"): each.findtext(".//mattext") for each in item.findall("itemfeedback")}
    assert set(comments) == set(item.xpath(".//displayfeedback/@linkrefid"))
    type = item.findtext(".//fieldentry").removesuffix("_question")
    stem, fields, mark = TYPES[type](item, stem, comments)
    title, id = item.get("title"), item.get("ident")
    return Imported(type, stem, fields, mark, title=title, id=id, feedback=comments["general_fb"])


def _numerical(item, stem, comments):
    assert len(item.xpath(".//response_str")) == 1 and not item.xpath(".//vargt | .//conditionvar/varequal")
    # Each of these is fully right, whatever its setvar says.
    bounds = [
        (each.findtext(".//vargte"), each.findtext(".//varlte")) for each in item.xpath(".//conditionvar[.//vargte]")
    ]
    assert all(re.fullmatch(r"-?\d+(\.\d{1,4})?", bound) for pair in bounds for bound in pair)

    def mark(given):
        return float(any(Decimal(low) <= Decimal(given[0]) <= Decimal(high) for low, high in bounds)), ""

    return stem, [Field("number")], mark


def _choice(item, stem, comments):
    ids, many = item.xpath(".//response_label/@ident"), item.find(".//response_lid").get("rcardinality") == "Multiple"
    right = set(item.xpath(".//respcondition[setvar='100']//varequal[not(parent::not)]/text()"))
    for html in [*item.xpath(".//response_label//mattext/text()"), *comments.values()]:
        assert re.match(r"<\w+ \w+=", html), "Classic would unwrap it, and lose its entities"
    assert many == (item.findtext(".//fieldentry") == "multiple_answers_question") and right <= set(ids)

    def mark(given):
        ticked = {ids[pick] for pick in (given[0] if many else given)}
        share = max(0, len(ticked & right) - len(ticked - right)) / len(right)
        return share, " ".join(comments.get(f"{id}_fb", "") for id in ticked)

    return stem, [Field("many" if many else "one", item.xpath(".//response_label//mattext/text()"))], mark


def _blanks(item, stem, comments):
    typed, fields, accepted = item.findtext(".//fieldentry").startswith("fill_in"), [], []
    for response in item.xpath(".//response_lid"):
        name, labels = response.findtext("material/mattext"), response.xpath(".//response_label//mattext/text()")
        assert response.get("ident") == f"response_{name}" and stem.count(f"[{name}]") == 1
        stem = stem.replace(f"[{name}]", f'<input data-field="{len(fields)}"/>')
        (id,) = item.xpath(
            ".//respcondition[setvar/@action='Add']//varequal[@respident=$r]/text()", r=f"response_{name}"
        )
        right = response.xpath(".//response_label/@ident").index(id)
        accepted.append([label.lower() for label in labels] if typed else [right])
        fields.append(Field("text") if typed else Field("one", [escape(label) for label in labels]))

    def mark(given):
        answers = [each.strip().lower() if typed else each for each in given]
        return sum(each in right for each, right in zip(answers, accepted, strict=True)) / len(accepted), ""

    return stem, fields, mark


def _essay(item, stem, comments):
    return stem, [Field("essay")], lambda given: (0, "")


TYPES = {
    "numerical": _numerical,
    "multiple_choice": _choice,
    "multiple_answers": _choice,
    "fill_in_multiple_blanks": _blanks,
    "multiple_dropdowns": _blanks,
    "essay": _essay,
}
