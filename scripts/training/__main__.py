"""Makes the game's weights by a recipe, and writes them into the package. See docs/models.md."""

import argparse
import tomllib
from collections.abc import Callable
from pathlib import Path

from voicegame.hearing.dsp.layers import WEIGHTS, load_weights
from voicegame.hearing.words.model import SpeechModel

from . import bank, fit_fusion, provenance, train_detector, train_encoder, train_extractor, trials
from .scenes import Stock

STAGES = ("bank", "detector", "labels", "encoder", "extractor", "tables", "fusion")
UNFROZEN = ("bank", "detector", "labels", "tables", "fusion")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.training", description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--model", type=Path, required=True, help="Vosk's small English model")
    parser.add_argument("--work", type=Path, required=True, help="keeps what a rerun resumes from")
    parser.add_argument("--recipe", type=Path, default=Path(__file__).with_name("recipe.toml"))
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=UNFROZEN)
    options = parser.parse_args()
    recipe = tomllib.loads(options.recipe.read_text(encoding="utf-8"))
    corpus, model, work = options.corpus, options.model, options.work
    voices, tables = work / "bank", work / "tables"

    def stock(*noises: int) -> Stock:
        return Stock(corpus, bank.load(voices), noises)

    # The fusion meets a quarter of the noises that the networks have not.
    stages: dict[str, Callable[[], None]] = {
        "bank": lambda: bank.build(corpus, voices, recipe["bank"]),
        "detector": lambda: train_detector.train(stock(0, 1, 2), recipe["detector"], work, WEIGHTS),
        "labels": lambda: bank.label(voices, model, recipe["bank"]),
        "encoder": lambda: train_encoder.train(stock(), recipe["encoder"], work, WEIGHTS),
        "extractor": lambda: train_extractor.train(
            stock(), model, recipe["extractor"], work, WEIGHTS
        ),
        "tables": lambda: trials.collect(stock(3), SpeechModel(model), recipe["tables"], tables),
        "fusion": lambda: fit_fusion.train(tables, SpeechModel(model), recipe["fusion"], WEIGHTS),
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
