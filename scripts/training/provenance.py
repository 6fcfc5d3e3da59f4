"""Writes into each weight file what made it: the stage, its recipe and seed, and its inputs."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from voicegame.hearing.dsp.layers import ABOUT
from voicegame.hearing.fusion.inputs import FORMS


class Product(NamedTuple):
    """A stage writes `files`, by the recipe's `sections` and from the weight files in `needs`."""

    files: tuple[str, ...]
    sections: tuple[str, ...]
    needs: tuple[str, ...] = ()


_NETWORKS = ("detector", "encoder", "effort", "extractor", "adaptation", "hardening")
PRODUCTS = {
    "detector": Product(("detector",), ("bank", "detector")),
    "encoder": Product(("encoder", "effort"), ("bank", "encoder")),
    "extractor": Product(("extractor", "adaptation"), ("bank", "extractor"), ("encoder",)),
    "hardening": Product(
        ("hardening",), ("bank", "hardening"), ("encoder", "extractor", "adaptation")
    ),
    "place": Product(("place",), ("bank", "place"), ("encoder",)),
    "fusion": Product(
        tuple(f"fusion-{name}" for name in FORMS), ("bank", "tables", "fusion"), _NETWORKS
    ),
}


def expected(stage: str, recipe: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """What a stage's files say of themselves if the recipe made them from those in `folder`."""
    product = PRODUCTS[stage]
    return {
        "stage": stage,
        "seed": recipe[stage]["seed"],
        "recipe": {section: recipe[section] for section in product.sections},
        "weights": {name: _digest(folder / f"{name}.npz") for name in product.needs},
    }


def record(stage: str, recipe: Mapping[str, Any], corpus: Path, folder: Path) -> None:
    about = expected(stage, recipe, folder) | {"corpus": _corpus_digest(corpus, recipe)}
    for name in PRODUCTS[stage].files:
        write(folder / f"{name}.npz", about)


def write(path: Path, about: Mapping[str, Any]) -> None:
    arrays = _arrays(path) | {ABOUT: np.array(json.dumps(about).encode())}
    np.savez_compressed(path, allow_pickle=False, **arrays)


def read(path: Path) -> dict[str, Any]:
    with np.load(path) as arrays:
        return dict(json.loads(arrays[ABOUT].item()))


def _arrays(path: Path) -> dict[str, np.ndarray]:
    with np.load(path) as arrays:
        return {name: arrays[name] for name in sorted(arrays.files) if name != ABOUT}


def _digest(path: Path) -> str:
    """Of the numbers alone."""
    return hashlib.sha256(b"".join(one.tobytes() for one in _arrays(path).values())).hexdigest()


def _corpus_digest(corpus: Path, recipe: Mapping[str, Any]) -> str:
    digest = hashlib.sha256((corpus / "words.tsv").read_bytes())
    for folder in (*recipe["bank"]["folders"], "rooms", "noises"):
        for path in sorted((corpus / folder).iterdir()):
            digest.update(path.read_bytes())
    return digest.hexdigest()
