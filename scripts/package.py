#!/usr/bin/env python3
"""Sets everything up and builds dist/voicegame, an app that needs no Python. See --help."""

import sys

from bootstrap import PYTHON, become, require_python

if __name__ == "__main__":
    require_python()
    from bootstrap.environment import prepare

    prepare("package")
    become([PYTHON, "-P", "-m", "scripts.bundle"] + sys.argv[1:])  # noqa: RUF005 (for Python 2)
