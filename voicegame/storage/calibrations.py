"""What the microphone check found, by the device's name."""

from dataclasses import asdict
from pathlib import Path

import msgspec

from voicegame.audio.calibration.verdict import Calibration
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


def _parse(document: Document) -> dict[str, Calibration]:
    return msgspec.convert(document["devices"], dict[str, Calibration])
