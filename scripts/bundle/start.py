"""The app's first line of Python."""

import sys

from voicegame.cli.launcher import launch

if __name__ == "__main__":
    sys.exit(launch())
