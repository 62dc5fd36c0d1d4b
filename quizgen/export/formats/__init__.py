"""One module per format, named as `--format` names it. Each has `files(quiz, run)`; see `export.interface`."""
