#!/usr/bin/env python3
"""Runs the game's Windows build under Wine, on Debian. Arguments go to pytest."""

import sys

from bootstrap import require_python

if __name__ == "__main__":
    require_python()
    from bootstrap.wine import run_windows_checks

    sys.exit(run_windows_checks(sys.argv[1:]))
