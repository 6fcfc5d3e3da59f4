"""Picks a file inside the window, which works alike on every system and with a gamepad."""

import os
import string
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import platformdirs
from pygame import FRect

from voicegame.session.evening import Evening
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_left
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks.pages import Pages
from voicegame.ui.widgets import Ui

PLACES = FRect(theme.MARGIN, 84, 1232, 50)
WHERE = FRect(theme.MARGIN, 144, 1232, 36)
FILES = FRect(theme.MARGIN, 190, 1232, 428)
LONGEST_PATH = 100

Listing = list[tuple[Path, bool]]  # with whether it is a folder


class BrowserScreen(Screen):
    """It closes before `then` is given the file."""

    def __init__(
        self,
        evening: Evening,
        title: str,
        suffixes: Sequence[str],
        then: Callable[[str], object],
        near: str = "",
    ) -> None:
        super().__init__()
        self.evening, self._title, self._suffixes, self._then = evening, title, suffixes, then
        self._pages = Pages(FILES, 3, 7, 10)
        self._listing: Listing = []
        places = {
            "Downloads": platformdirs.user_downloads_path(),
            "Documents": platformdirs.user_documents_path(),
            "Desktop": platformdirs.user_desktop_path(),
            "Pictures": platformdirs.user_pictures_path(),
            "Home": Path.home(),
        }
        self._places = {name: path for name, path in places.items() if os.path.isdir(path)}
        earlier = (Path(each).parent for each in (near, *evening.shelf.sources))
        folders = (each for each in earlier if each.is_absolute() and os.path.isdir(each))
        self._go(next(folders, None) or next(iter(self._places.values()), None))

    def dropped(self, path: str) -> bool:
        self.stack.close()
        self._then(path)
        return True

    def draw(self, ui: Ui) -> None:
        ui.header(self._title, self.back)
        places: dict[str, Path | None] = {**self._places, "Drives": None}
        up, *others = columns(PLACES, len(places) + 1, widest=220)
        above = self._folder.parent if self._folder and self._folder.name else None
        ui.button(up, "Up a folder", partial(self._go, above), enabled=self._folder is not None)
        for (name, path), area in zip(places.items(), others, strict=True):
            ui.button(area, name, partial(self._go, path))
        where = str(self._folder or "Drives")
        where = "…" * (len(where) > LONGEST_PATH) + where[-LONGEST_PATH:]
        ui.canvas.text(where, WHERE, theme.SMALL + 2, theme.MUTED, "left")
        turner, kinds = split_left(theme.FOOTER.inflate(0, -8), 400)
        shown = self._pages.lay_out(ui, self._listing, turner)
        for n, ((path, is_folder), place) in enumerate(shown):
            fill, ink = (theme.RAISED, theme.CREAM) if is_folder else (theme.CREAM, theme.INK)
            ui.canvas.box(place, fill, 12, shadow=True)
            name = path.name or str(path)
            ui.canvas.text("📁 " * is_folder + name, place.inflate(-24, 0), 22, ink, "left")
            action = partial(self._go, path) if is_folder else partial(self.dropped, str(path))
            ui.spot(Spot(f"file {name}", place, action, default=n == 0), 12)
        ui.canvas.paragraph(self._note, FILES, theme.LARGE - 4, theme.MUTED)
        ui.canvas.text(" ".join(self._suffixes), kinds, theme.SMALL, theme.MUTED, "right")

    def _go(self, folder: Path | None) -> None:
        def show(job: Future[Listing]) -> None:
            if self._folder == folder:
                try:
                    self._listing = job.result()
                    self._note = "" if self._listing else "There is no such file here."
                except OSError as error:
                    self._note = f"This folder cannot be read ({error.strerror})."

        self._folder, self._note, self._pages.page, self.focus.name = folder, "", 0, None
        self._listing = []
        self.evening.in_background(partial(_list, folder, tuple(self._suffixes)), show)


def _list(folder: Path | None, suffixes: tuple[str, ...]) -> Listing:
    """The files, the newest first, and then the folders."""
    if folder is None:
        roots = ["/", "/Volumes", "/media", "/run/media"]
        if sys.platform == "win32":
            roots = [f"{letter}:\\" for letter in string.ascii_uppercase]
        return [(Path(root), True) for root in roots if os.path.isdir(root)]
    # Office keeps a lock file beside each open workbook.
    paths = [path for path in folder.iterdir() if not path.name.startswith((".", "~$"))]
    files = [
        path for path in paths if path.name.lower().endswith(suffixes) and os.path.isfile(path)
    ]
    folders = sorted(filter(os.path.isdir, paths), key=lambda path: path.name.casefold())
    files.sort(key=os.path.getmtime, reverse=True)
    return [*((path, False) for path in files), *((path, True) for path in folders)]
