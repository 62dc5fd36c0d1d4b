"""Imported once by the process that workers are forked from, so that each of them starts ready."""

import atexit
import gc
import os
import signal
from contextlib import suppress
from importlib import import_module

from quizgen.questions.errors import QuizgenError

signal.signal(signal.SIGINT, signal.SIG_IGN)
atexit.register(os._exit, 0)  # whoever reads our output waits for this process too, and it has nothing to tidy
gc.disable()
for module in ("quizgen.export.formats.pdf", "latex2mathml.converter", "markdown_it", "segno"):
    import_module(module)
with suppress(QuizgenError):  # a missing Pango is reported by the first task
    import_module("quizgen.export.pages.typesetting").page_style()
gc.freeze()
gc.enable()
