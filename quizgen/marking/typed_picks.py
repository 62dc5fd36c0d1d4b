"""Options, sequences and matchings as people type them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase

from quizgen.marking.arithmetic import Unreadable
from quizgen.marking.tidying import tidied
from quizgen.questions.numbers import plural
from quizgen.questions.posed import ChoicePart, Picks, SequencePart

NOTHING = -1
"""The pick for a box that was left empty."""

_BETWEEN = r"[\s,;&+>→⇒⟶=()\[\]{}.:|-]|\b(?:and|then)\b"
_AFTER_AN_OPTION = re.compile(r"(?:[\s;&]|(?<!\d),|,(?!\d))+(?:and\s)?|$")  # 1,5 may be one number


def read_choice(part: ChoicePart, text: str) -> Picks:
    """A letter always means the option with that letter. Otherwise an option's own text will do."""
    text = text.lower()
    letters = _letters(part.options)
    picks = _scan(text, letters)
    if len(text.strip("(). ")) > 1 or not picks:
        names = {index: _bare(option).lower() for index, option in enumerate(part.options)}
        names = {index: name for index, name in names.items() if name and name not in letters}
        readings = {tuple(sorted(each)) for each in _by_texts(_bare(text), names)}
        if part.kind == "choice":
            readings = {each for each in readings if len(each) == 1} or readings
        if picks and any(len(each) > 1 for each in readings):
            readings.add(tuple(sorted(set(picks))))
        if len(readings) > 1:
            raise Unreadable("it can be read as different options; type their letters")
        picks = readings.pop() if readings else picks
    if not picks:
        raise Unreadable(
            f"it is not {'one' if part.kind == 'choice' else 'a list'} of the letters {_span(part.options)}"
        )
    if part.kind == "choice" and len(set(picks)) > 1:
        raise Unreadable("it names several options, and one is asked")
    return tuple(sorted(set(picks)))


def _by_texts(text: str, names: Mapping[int, str]) -> Iterator[Picks]:
    """Every way to read the text as a list of these options, since an option may itself hold a comma or an "and"."""
    for index, name in names.items():
        if text.startswith(name) and (gap := _AFTER_AN_OPTION.match(text, len(name))):
            if rest := text[gap.end() :]:
                others = {other: names[other] for other in names if other != index}
                yield from ((index, *later) for later in _by_texts(rest, others))
            else:
                yield (index,)


def read_sequence(part: SequencePart, text: str) -> Picks:
    if part.listed:
        text = text.lower()
        picks = (
            _numbered(part, text)
            if part.stems and re.search(r"\d", text)
            else _scan(text, _letters(part.items) | {"_": NOTHING})
        )
        known = f"the letters {_span(part.items)}"
    else:
        picks = _written_out(part.items, text)
        known = ", ".join(map(_bare, part.items))
    if not picks:
        raise Unreadable(f"it is not a list of {known}")
    if len(picks) != len(part.key) and not part.any_length:
        count = plural(len(picks), "entry", "entries")
        raise Unreadable(f"it has {count}, and the answer has {len(part.key)}; type _ for an empty box")
    return picks


def _letters(options: Sequence[str]) -> dict[str, int]:
    return {letter: index for index, letter in enumerate(ascii_lowercase[: len(options)])}


def _span(options: Sequence[str]) -> str:
    return f"A to {ascii_lowercase[len(options) - 1].upper()}"


def _bare(markdown: str) -> str:
    """As it is typed: x1 for $x_1$."""
    return re.sub(r"\\(?:text|mathrm)|[$*`\\{}]|(?<=[^\W_])_(?=[\w{])", "", tidied(markdown)).removesuffix(".")


def _scan(text: str, names: Mapping[str, int]) -> Picks:
    """The names in the order that they stand in the text. Empty, if it holds anything else but separators."""
    longest_first = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    word = "" if {"and", "then"} & set(names) else r"\b(?:and|then)\b|"
    picks = []
    for name, stray in re.findall(f"{word}({longest_first})|{_BETWEEN}|(.)", text):
        if stray:
            return ()
        picks += [names[name]] if name else []
    return tuple(picks)


def _numbered(part: SequencePart, text: str) -> Picks:
    """1B 2A 3C, in any order."""
    pair = r"(\d{1,2})\W{0,4}([a-z_])"
    pairs = [(int(number), letter) for number, letter in re.findall(pair, text)]
    chosen, letters, stems = dict(pairs), _letters(part.items) | {"_": NOTHING}, range(1, len(part.stems) + 1)
    valid = all(number in stems and letter in letters for number, letter in pairs)
    if not valid or len(chosen) < len(pairs) or re.search(r"\w", re.sub(pair, "", text)):
        return ()
    return tuple(letters[chosen.get(number, "_")] for number in stems)


def _written_out(items: Sequence[str], text: str) -> Picks:
    """The items in full, or else by their first letters where those tell them apart."""
    names, text = list(map(_bare, items)), _bare(text)
    if len({name.lower() for name in names}) == len(names):
        names, text = [name.lower() for name in names], text.lower()
    for spellings in (names, [name[:1] for name in names if name[:1].isalpha()]):
        known = {name: index for index, name in enumerate(spellings)}
        if len(known) == len(items) and (picks := _scan(text, {"_": NOTHING} | known)):
            return picks
    return ()
