"""A short run of partybench, which fails if the listener has got clearly worse.

partybench is not part of the project. Its absence from ../shared is a failure in CI.
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

BENCH = Path(__file__).resolve().parents[3] / "shared" / "partybench" / "bench.py"
# One round is 2.5 points, and one false call 2.3. Each limit lies about three standard errors from
# the usual figure, so that another seed or another fit passes too.
ROUNDS = 40
FLOORS = {"word", "unaided", "right", "later"}
LIMITS: dict[str, dict[str, float]] = {
    "solo": {"word": 92.5, "unaided": 87.5, "right": 70, "wrong": 5, "onset": 15, "delay": 130},
    "shouts": {"word": 87.5, "unaided": 70, "wrong": 12.5, "false": 10},
    "race": {"word": 80, "unaided": 72.5, "wrong": 10, "false": 14, "delay": 250},
    "chorus": {"word": 77.5, "unaided": 70, "wrong": 12.5, "false": 14},
    "mics": {"word": 90, "right": 85, "later": 80, "false": 10},
    "other-words": {"word": 70, "false": 12},
}
EVENING_LIMITS: dict[str, dict[str, float]] = {  # one table each, and the game to its end
    "evening": {"unaided": 75, "wrong": 7.5, "missed": 10, "false": 12},
    "checkout": {"unaided": 60, "missed": 20, "unfair": 15, "unjust": 12},
}


def figures_of(script: Path, key: str, *arguments: str) -> dict[str, dict[str, float]]:
    """Its exit status is about the full run's targets, so only its figures count here."""
    options = ["--json", "--jobs", "2", "--rounds", str(ROUNDS), *arguments]
    run = subprocess.run(
        [sys.executable, "-B", script, *options], stdout=subprocess.PIPE, text=True
    )
    return {figures[key]: figures for figures in map(json.loads, run.stdout.splitlines())}


def main() -> int:
    if not BENCH.is_file():
        print(f"The benchmark cannot run: there is no {BENCH}.")
        return int(bool(os.environ.get("CI")))
    game = shlex.join([sys.executable, "-m", "voicegame"])
    scenes = figures_of(BENCH, "scene", *LIMITS, "--command", f"{game} listen")
    evenings = [*EVENING_LIMITS, "--tables", "1", "--command", game]
    scenes |= figures_of(BENCH.with_name("evenings.py"), "evening", *evenings)
    failed = False
    for scene, limits in (LIMITS | EVENING_LIMITS).items():
        for name, limit in limits.items():
            figure = scenes.get(scene, {}).get(name)
            met = figure is not None and (figure >= limit if name in FLOORS else figure <= limit)
            print(f"{scene:12} {name:6} {figure!s:>6}  limit {limit:<5} {'' if met else 'FAILED'}")
            failed |= not met
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
