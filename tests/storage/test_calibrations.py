import json

import pytest

from voicegame.audio.calibration.report import Calibration
from voicegame.storage.calibrations import calibrations_file, load_calibration, save_calibration
from voicegame.storage.files import set_aside_copies

LAPTOP = Calibration(-61.5, -18.0, round_trip=0.071, echo_db=-30.2)
HEADSET = Calibration(-120.0, -12.0, narrow_band=True)


def test_each_device_keeps_its_own_by_name():
    assert save_calibration("Micrófono", LAPTOP) and save_calibration("version", HEADSET)
    names = ("Micrófono", "version", "other")
    assert [load_calibration(name) for name in names] == [LAPTOP, HEADSET, None]


@pytest.mark.parametrize("nonsense", ["loud", None, float("nan"), 40])
def test_a_file_with_nonsense_is_set_aside(nonsense):
    save_calibration("laptop", LAPTOP)
    stored = json.loads(calibrations_file().read_text())
    stored["devices"]["laptop"]["noise_db"] = nonsense
    calibrations_file().write_text(json.dumps(stored))
    assert save_calibration("headset", HEADSET)
    assert (load_calibration("laptop"), load_calibration("headset")) == (None, HEADSET)
    assert len(set_aside_copies(calibrations_file())) == 1
