"""What the microphone check found, by the device's name."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from voicegame.audio.calibration.verdict import Calibration
from voicegame.audio.levels import SILENCE_DB
from voicegame.storage.files import Document, read_json, update_json
from voicegame.storage.folders import config_dir

VERSION = 1


def calibrations_file() -> Path:
    return config_dir() / "calibrations.json"


def load_calibration(device_name: str) -> Calibration | None:
    return (read_json(calibrations_file(), VERSION, _parse) or {}).get(device_name)


def save_calibration(device_name: str, calibration: Calibration) -> bool:
    """Say whether that worked; if not, a notice says why."""
    load_calibration(device_name)  # sets a damaged file aside
    return update_json(
        calibrations_file(),
        VERSION,
        lambda stored: {"devices": {**stored.get("devices", {}), device_name: asdict(calibration)}},
    )


def _number(value: Any, least: float = SILENCE_DB, most: float = 0) -> float:
    if not least <= value <= most:
        raise ValueError(value)
    return float(value)


def _parse(document: Document) -> dict[str, Calibration]:
    return {
        name: Calibration(
            _number(saved["noise_db"]),
            _number(saved["call_db"]),
            bool(saved["narrow_band"]),
            None if saved["round_trip"] is None else _number(saved["round_trip"], 0, 10),
            None if saved["echo_db"] is None else _number(saved["echo_db"]),
        )
        for name, saved in document["devices"].items()
    }
