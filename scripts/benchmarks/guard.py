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
ROUNDS = 40  # one round is 2.5 points, and one false call 2.3, so the limits are loose
FLOORS = {"word", "right", "later"}
LIMITS: dict[str, dict[str, float]] = {
    "solo": {"word": 95, "right": 85, "wrong": 5, "false": 5, "onset": 15, "delay": 100},
    "shouts": {"word": 90, "right": 70, "wrong": 10, "false": 7},
    "race": {"word": 85, "right": 70, "wrong": 10, "later": 40, "false": 10, "delay": 200},
    "chorus": {"word": 85, "right": 70, "wrong": 10, "false": 10},
    "mics": {"word": 95, "right": 90, "later": 88, "false": 7},
    "other-words": {"word": 80, "false": 7},
}
EVENING_LIMITS: dict[str, dict[str, float]] = {  # one table each, and the game to its end
    "evening": {"right": 75, "wrong": 7.5, "missed": 7.5, "false": 7},
    "checkout": {"right": 70, "wrong": 10, "missed": 12, "unjust": 6},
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
