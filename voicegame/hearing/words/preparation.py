"""Makes a copy of a Vosk model with our changes: Vosk takes them only from a folder."""

import hashlib
import shutil
from pathlib import Path

import msgspec

from voicegame.hearing.words import adaptation
from voicegame.hearing.words.word_list import Fillers, ranked_words
from voicegame.scratch import scratch_folder
from voicegame.version import VERSION

BEAM = 8.0  # Vosk keeps the readings that score no further than this behind the best
WEIGHTS_FILE = "am/final.mdl"
SCRATCH_PREFIX = "voicegame-loading-"
FILLERS_FILE = "fillers.json"
CACHED_PREFIX = "model-"

# What is added to the model's own settings.
SETTINGS = {
    # As it ships, a model forgets every reading but the best, which for a shout is often "silence".
    # A wider search keeps the runners-up and their scores. Longer chunks are cheaper to compute.
    "model.conf": (
        "--beam=17",
        f"--lattice-beam={BEAM}",
        "--max-active=150",
        "--min-active=75",
        "--frames-per-chunk=120",
        # Pruning the readings piece by piece can take seconds and 60 MB, for 2 s of noise.
        "--determinize-max-delay=1000",
        # So can a clip that fits very many readings alike. Past this, Vosk narrows the beam.
        "--max-mem=300000",
    ),
    # Without random noise, the same sound always gives the same calls.
    "mfcc.conf": ("--dither=0",),
}


def is_flat(model: Path) -> bool:
    """Older models have no subfolders, and Vosk takes no settings for them."""
    return not (model / WEIGHTS_FILE).is_file()


def cached(model: Path, cache: Path) -> Path:
    """Return the copy in `cache`. A new one replaces any others. Raises `OSError`."""
    folder = cache / f"{CACHED_PREFIX}{_fingerprint(model)}"
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        for outdated in set(cache.glob(f"{CACHED_PREFIX}*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        with scratch_folder(cache, SCRATCH_PREFIX) as scratch:
            made = prepare(model, scratch / "model")
            if not folder.is_dir():  # another game may have started at the same time
                made.rename(folder)
    return folder


def prepare(model: Path, folder: Path) -> Path:
    """Write the copy into `folder`, and return that. Raises `OSError`."""
    parts = ["am", "conf", "graph", "ivector"]
    if adaptation.is_known(model / WEIGHTS_FILE):
        parts = ["conf", "graph"]
        (folder / "am").mkdir(parents=True)
        (folder / WEIGHTS_FILE).write_bytes(adaptation.adapted((model / WEIGHTS_FILE).read_bytes()))
    for part in parts:
        for file in (model / part).rglob("*"):
            if file.is_file():
                place = folder / file.relative_to(model)
                place.parent.mkdir(parents=True, exist_ok=True)
                if not (part == "graph" and _linked(file, place)):
                    shutil.copyfile(file, place)
    for name, lines in SETTINGS.items():
        with (folder / "conf" / name).open("ab") as settings:
            settings.write("\n".join(("", *lines, "")).encode())
    (folder / FILLERS_FILE).write_bytes(msgspec.json.encode(Fillers.among(ranked_words(model))))
    return folder


def _linked(file: Path, place: Path) -> bool:
    """The graph is large and is not changed, so it is shared where the file system can."""
    try:
        place.hardlink_to(file)
    except OSError:
        return False
    return True


def _fingerprint(model: Path) -> str:
    """It changes with the model's files, the adaptation, the settings and the game's version."""
    files = [*adaptation.CORRECTIONS, *sorted(filter(Path.is_file, model.rglob("*")))]
    stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(ascii((VERSION, SETTINGS, FILLERS_FILE, stamps)).encode()).hexdigest()[
        :16
    ]
