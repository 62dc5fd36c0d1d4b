"""Pure mathematics, a module per subject: no randomness, no I/O, no wording of questions.

A solver returns its intermediate results too, and raises ValueError, naming the cause, when there is no answer.
"""
