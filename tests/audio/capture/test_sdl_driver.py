import os
from types import SimpleNamespace

import pytest

from voicegame.audio.capture import sdl_driver


@pytest.mark.parametrize(
    ("system", "setting", "named", "chosen"),
    [
        ("linux", "99-pulse.conf", "", "alsa"),
        ("win32", "99-pulse.conf", "", ""),  # Wine shows the same folders
        ("linux", "50-pipewire.conf", "", "alsa"),
        ("linux", "50-jack.conf", "", ""),
        ("linux", "99-pulse.conf", "dummy", "dummy"),
    ],
)
def test_sdl_goes_through_alsa_only_where_that_reaches_the_sound_server(
    system, setting, named, chosen, tmp_path, monkeypatch
):
    (tmp_path / setting).touch()
    monkeypatch.setattr(sdl_driver, "ALSA_SETTINGS", (tmp_path / "missing", tmp_path))
    monkeypatch.setattr(sdl_driver, "sys", SimpleNamespace(platform=system))
    monkeypatch.setenv("SDL_AUDIODRIVER", named)
    sdl_driver.choose_sdl_driver()
    assert os.environ["SDL_AUDIODRIVER"] == chosen
