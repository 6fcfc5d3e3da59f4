"""What the app is built from, and the settings for systems that cannot be run here."""

import plistlib
from pathlib import Path

from scripts.bundle import contents, licences

BUNDLE = Path(contents.__file__).parent


def test_the_app_holds_what_the_game_needs_and_no_tool_that_is_installed_beside_it():
    assert {"vosk", "srt", "cffi"} <= contents.all_dependencies()
    assert {"voicegame.cli.demo", "voicegame.ui.boards.tomate"} <= set(contents.own_modules())
    assert {"pytest", "mypy"} <= contents.strangers()
    assert not {"PIL", "pygame", "_cffi_backend", "srt", "voicegame"} & contents.strangers()


def test_every_dependency_and_asset_has_its_licence_gathered(tmp_path):
    licences.gather(tmp_path / "all", names := contents.all_dependencies(), [])
    listed = (tmp_path / "all" / "CONTENTS.txt").read_text("utf-8").splitlines()
    assert names <= {line.partition(" ")[0] for line in listed}
    for notice in ("voicegame/LICENSE", "voicegame/pictures/*", "python/*", "numpy/*", "Apache*"):
        assert list((tmp_path / "all").glob(notice)), notice


def test_a_mac_is_asked_for_the_microphone():
    info, entitlements = (
        plistlib.loads((BUNDLE / name).read_bytes())
        for name in ("Info.plist", "entitlements.plist")
    )
    assert "listens" in info["NSMicrophoneUsageDescription"]
    assert entitlements["com.apple.security.device.audio-input"]
