"""Grows the fusion's trees with LightGBM, and lays them out for the listener."""

from collections.abc import Callable, Mapping
from typing import Any

import lightgbm
import numpy as np

from voicegame.hearing.dsp.layers import Floats, Weights

Slopes = Callable[[Floats], tuple[Floats, Floats]]


def grow(x: Floats, slopes: Slopes, outputs: int, recipe: Mapping[str, Any]) -> lightgbm.Booster:
    """`slopes` gives the loss's first and second derivatives at the odds so far (rows, outputs)."""
    settings = dict(recipe) | {
        "objective": lambda odds, _: [
            each.reshape(odds.shape) for each in slopes(odds.reshape(len(x), outputs))
        ],
        "num_class": outputs,
        "num_leaves": 2 ** recipe["max_depth"],
        "feature_pre_filter": False,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    return lightgbm.train(settings, lightgbm.Dataset(x))


def arrays(booster: lightgbm.Booster, depth: int) -> Weights:
    """A branch that ends early is filled up with copies of its leaf."""
    model, inner = booster.dump_model(), 2**depth - 1
    columns, thresholds = np.zeros((2, len(model["tree_info"]), inner), np.float32)
    leaves = np.zeros((len(columns), inner + 1), np.float32)

    def lay_out(tree: int, number: int, node: Mapping[str, Any]) -> None:
        if number >= inner:
            leaves[tree, number - inner] = node["leaf_value"]
            return
        columns[tree, number] = node.get("split_feature", 0)
        thresholds[tree, number] = node.get("threshold", 0)
        lay_out(tree, 2 * number + 1, node.get("left_child", node))
        lay_out(tree, 2 * number + 2, node.get("right_child", node))

    for tree, info in enumerate(model["tree_info"]):
        lay_out(tree, 0, info["tree_structure"])
    return {
        name: array.reshape(-1, model["num_class"], array.shape[1]).swapaxes(0, 1)
        for name, array in (("columns", columns), ("thresholds", thresholds), ("leaves", leaves))
    }
