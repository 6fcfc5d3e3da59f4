"""The settings in use."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from voicegame.storage import background
from voicegame.storage.settings import Settings, save_settings


@dataclass
class Preferences:
    """`on_change` is called after each change. Nothing is stored unless it `keeps_records`."""

    settings: Settings
    keeps_records: bool
    on_change: Callable[[], object]

    def change(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.on_change()
        if self.keeps_records:
            background.until_done(Settings, partial(save_settings, self.settings))
