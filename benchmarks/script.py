"""A user's script. It evaluates each line that it reads, says when it has finished, and then what came of it.

It is a process of its own so that its first call is cold and its memory is its own. A thread that sampled the memory
from within would also stop quizgen from forking.
"""

import sys

import quizgen
from quizgen.export.printer import cores

if __name__ == "__main__":
    with quizgen.Printer(cores()) as printer:
        for line in sys.stdin:
            result = eval(line, {"quizgen": quizgen, "printer": printer})
            print("finished", flush=True)
            print("" if hasattr(result, "files") else repr(result).replace("\n", " "), flush=True)
            del result
