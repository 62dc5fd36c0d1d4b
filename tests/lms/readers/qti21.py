"""A QTI 2.1 package, and its response processing run in binary floating point, as players run it."""

from html import escape
from zipfile import ZipFile

from lxml import etree

from tests.lms.readers.model import Field, Imported

KINDS = {"textEntry": "number", "inlineChoice": "one", "choice": "one", "extendedText": "essay"}


def bare(content):
    root = etree.fromstring(content)
    for node in root.iter():
        node.tag = etree.QName(node).localname
    etree.cleanup_namespaces(root)
    return root


def files_of(path):
    with ZipFile(path) as package:
        assert len(set(package.namelist())) == len(package.namelist())
        return {name: package.read(name) for name in package.namelist()}


def read(paths):
    files = files_of(*paths)
    manifest, found = bare(files["imsmanifest.xml"]), []
    assert {"imsmanifest.xml", *manifest.xpath("//file/@href")} == set(files)
    listed = {each.get("href"): set(each.xpath("file/@href")) for each in manifest.iter("resource")}
    (test,) = manifest.xpath("//resource[@type='imsqti_test_xmlv2p1']/@href")
    for section in bare(files[test]).xpath("//assessmentSection[assessmentItemRef]"):
        assert section.find("selection").get("select") == "1"
        for name in section.xpath("assessmentItemRef/@href"):
            item = bare(files[name])
            assert set(item.xpath("//img/@src | //stylesheet/@href")) <= listed[name]
            question = _item(item)
            question.pool, question.source = section.get("title"), files[name]
            question.pictures = {str(source): files[source] for source in item.xpath("//img/@src")}
            found.append(question)
    return found


def _inside(node):
    return escape(node.text or "") + "".join(etree.tostring(each, encoding="unicode", method="html") for each in node)


def _item(item):
    interactions = item.xpath("itemBody//*[@responseIdentifier]")
    declared = {each.get("identifier"): each for each in item.findall("responseDeclaration")}
    names, fields = [each.get("responseIdentifier") for each in interactions], []
    ids = [[option.get("identifier") for option in each] for each in interactions]
    assert sorted(names) == sorted(declared)
    for index, (name, each) in enumerate(zip(names, interactions)):
        many = declared[name].get("cardinality") == "multiple"
        fields.append(Field("many" if many else KINDS[each.tag.removesuffix("Interaction")], list(map(_inside, each))))
        each.clear(keep_tail=True)
        each.tag, each.attrib["data-field"] = "input", str(index)
    modals = {each.get("identifier"): _inside(each) for each in item.findall("modalFeedback")}
    most = float(item.findtext("outcomeDeclaration[@identifier='MAXSCORE']//value"))

    def mark(given):
        state = {"SCORE": 0.0, "FEEDBACK": set()}
        for name, field, options, each in zip(names, fields, ids, given, strict=True):
            if field.kind == "many":
                state[name] = {options[pick] for pick in each}
            else:
                state[name] = float(each) if field.kind == "number" else options[each] if options else each
        _run(item.find("responseProcessing"), state, declared)
        assert "solution" in state["FEEDBACK"]
        return state["SCORE"] / most, " ".join(modals[id] for id in state["FEEDBACK"] - {"solution"})

    known = {"title": item.get("title"), "id": item.get("identifier"), "points": most, "feedback": modals["solution"]}
    return Imported("item", _inside(item.find("itemBody")), fields, mark, **known)


def _run(rules, state, declared):
    for rule in rules:
        if rule.tag == "setOutcomeValue":
            state[rule.get("identifier")] = _value(rule[0], state, declared)
        else:
            _run(next((branch[1:] for branch in rule if _value(branch[0], state, declared)), ()), state, declared)


def _value(node, state, declared):
    of, name = [_value(child, state, declared) for child in node], node.get("identifier")
    match node.tag:
        case "variable":
            return state[name]
        case "baseValue":
            return float(node.text) if node.get("baseType") == "float" else node.text
        case "correct":
            text = declared[name].findtext("correctResponse/value")
            return float(text) if declared[name].get("baseType") == "float" else text
        case "equal":
            below, above = map(float, node.get("tolerance", "0 0").split())
            return of[0] - below <= of[1] <= of[0] + above
        case "mapResponse":
            mapping = declared[name].find("mapping")
            worth = {entry.get("mapKey"): entry.get("mappedValue") for entry in mapping}
            total = sum(float(worth.get(pick, mapping.get("defaultValue"))) for pick in state[name])
            return max(total, float(mapping.get("lowerBound")))
        case "multiple":
            return set().union(*(each if isinstance(each, set) else {each} for each in of))
        case "match":
            return of[0] == of[1]
    return {"and": all, "sum": sum, "not": lambda of: not of[0], "isNull": lambda of: not of[0]}[node.tag](of)
