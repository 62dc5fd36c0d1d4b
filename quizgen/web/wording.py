"""The core's messages, for people who have no terminal."""

import re

_ABOUT_A_COMMAND = re.compile(r"'quizgen \w|: quizgen \w|(?<![\w'-])--[a-z]{2}")
_IN_A_FORM = {
    "Name another with --template.": "Choose another template.",
    "Name what replaces it with --template.": "Choose a template to replace it.",
    "with --reason and at most": "in at most",
    "; --replace drops them": "; upload it again with “Replace” ticked to drop them",
    ", with --replace": ", and upload it with “Replace” ticked",
    "Give their paper's code in place of the quiz's, or --student.": "Give their paper's code or their id.",
    ", with --student": "",
    " (--n)": "",
}


def without_commands(message: str) -> str:
    """The first sentence of each line is the cause, and stays. A later one that names a command or an option goes."""
    for at_a_terminal, in_a_form in _IN_A_FORM.items():
        message = message.replace(at_a_terminal, in_a_form)
    lines = (re.split(r"(?<=[.?]) ", line) for line in message.split("\n"))
    return "\n".join(
        " ".join([cause, *(each for each in more if not _ABOUT_A_COMMAND.search(each))]) for cause, *more in lines
    )
