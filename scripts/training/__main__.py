"""Makes the game's weights by a recipe, and writes them into the package. See docs/models.md."""

import argparse
import tomllib
from collections.abc import Callable
from pathlib import Path

from voicegame.hearing.dsp.layers import WEIGHTS, load_weights

from . import (
    bank,
    fit_fusion,
    fit_place,
    provenance,
    train_detector,
    train_encoder,
    train_extractor,
    train_hardening,
    trials,
)
from .scenes import Stock

STAGES = (
    "bank",
    "detector",
    "labels",
    "encoder",
    "extractor",
    "hardening",
    "place",
    "tables",
    "fusion",
)
FROZEN = ("encoder", "extractor")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.training", description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--model", type=Path, required=True, help="Vosk's small English model")
    parser.add_argument("--work", type=Path, required=True, help="keeps what a rerun resumes from")
    parser.add_argument("--recipe", type=Path, default=Path(__file__).with_name("recipe.toml"))
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=set(STAGES) - set(FROZEN))
    options = parser.parse_args()
    recipe = tomllib.loads(options.recipe.read_text(encoding="utf-8"))
    corpus, model, work = options.corpus, options.model, options.work
    voices = work / "bank"
    tables = work / "tables"

    def stock(*noises: int) -> Stock:
        return Stock(corpus, bank.load(voices), noises)

    stages: dict[str, Callable[[], None]] = {
        "bank": lambda: bank.build(corpus, voices, recipe["bank"]),
        "detector": lambda: train_detector.train(stock(0, 1, 2), recipe["detector"], work, WEIGHTS),
        "labels": lambda: bank.label(voices, model, recipe["bank"]),
        "encoder": lambda: train_encoder.train(stock(), recipe["encoder"], work, WEIGHTS),
        "extractor": lambda: train_extractor.train(
            stock(), model, recipe["extractor"], work, WEIGHTS
        ),
        "hardening": lambda: train_hardening.train(
            stock(0, 1, 2), model, recipe["hardening"], work, WEIGHTS
        ),
        "place": lambda: fit_place.train(stock(), recipe["place"], WEIGHTS),
        "tables": lambda: trials.collect(corpus, voices, model, recipe["tables"], tables),
        "fusion": lambda: fit_fusion.train(tables, model, recipe["fusion"], WEIGHTS),
    }
    for name in STAGES:
        if name in options.stages:
            print(f"== {name}", flush=True)
            stages[name]()
            if name in provenance.PRODUCTS:
                provenance.record(name, recipe, corpus, WEIGHTS)
            load_weights.cache_clear()


if __name__ == "__main__":
    main()
