"""What the microphone check found, by the device's name."""

from dataclasses import asdict
from pathlib import Path

import msgspec

from voicegame.audio.calibration.report import Calibration
from voicegame.storage.files import Document, read_json, update_json
from voicegame.storage.folders import config_dir

VERSION = 1


def calibrations_file() -> Path:
    return config_dir() / "calibrations.json"


def load_calibration(device_name: str) -> Calibration | None:
    stored = read_json(calibrations_file(), VERSION, _parse) or {}
    # The first release knew Windows' microphones by names that were cut short inside a bracket.
    cut = (name for name in stored if name.count("(") > name.count(")"))
    earlier = next(filter(device_name.startswith, cut), "")
    return stored.get(device_name) or stored.get(earlier)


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
