"""Imported once by the process that workers are forked from, so that each of them starts ready."""

import gc
import signal
from contextlib import suppress
from importlib import import_module

from quizgen.export.pages.typesetting import weasyprint
from quizgen.questions.errors import QuizgenError

signal.signal(signal.SIGINT, signal.SIG_IGN)
gc.disable()
with suppress(QuizgenError):  # a missing Pango is reported by the first task
    weasyprint()
for module in ("quizgen.export.formats.pdf", "latex2mathml.converter"):
    import_module(module)
gc.freeze()
gc.enable()
