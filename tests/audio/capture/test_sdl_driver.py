import os

import pytest

from voicegame.audio.capture import sdl_driver


@pytest.mark.parametrize(
    ("setting", "named", "chosen"),
    [
        ("99-pulse.conf", "", "alsa"),
        ("50-pipewire.conf", "", "alsa"),
        ("50-jack.conf", "", ""),
        ("99-pulse.conf", "dummy", "dummy"),
    ],
)
def test_sdl_goes_through_alsa_only_where_that_reaches_the_sound_server(
    setting, named, chosen, tmp_path, monkeypatch
):
    (tmp_path / setting).touch()
    monkeypatch.setattr(sdl_driver, "ALSA_SETTINGS", (tmp_path / "missing", tmp_path))
    monkeypatch.setenv("SDL_AUDIODRIVER", named)
    sdl_driver.choose_sdl_driver()
    assert os.environ["SDL_AUDIODRIVER"] == chosen
