"""Measures decks: frames and memory with photographs, refusals, and how own words are heard.

python -m scripts.benchmarks.decks preview|photos|workbooks|words

`preview` and `photos` open the window, with the speech model and whatever microphone there is.
"""

import argparse
import contextlib
import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

from voicegame.audio.blocks import RATE, Samples
from voicegame.cli.window import open_live_app
from voicegame.decks import album
from voicegame.decks.clips import NARRATOR, VOICES, load_clip
from voicegame.decks.reading import load_deck
from voicegame.decks.respelling import respellings
from voicegame.decks.synthesis import synthesise
from voicegame.errors import UserError
from voicegame.hearing.listener import Listener
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.hearing.words.model import SpeechModel
from voicegame.match.pronunciation import dictionary
from voicegame.session.deck_editor import DeckEditor
from voicegame.session.game_session import Hooks, deal
from voicegame.session.party import Party
from voicegame.storage.model import find_model
from voicegame.storage.settings import Settings
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks.preview import PreviewScreen
from voicegame.ui.screens.gallery import GalleryScreen
from voicegame.ui.screens.lobby.screen import LobbyScreen
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.table.screen import TableScreen

from .party import calls_in, hear
from .soak import peak_megabytes

PHOTO = (4000, 3000)
TOPICS, WORDS = 7, 12
SECONDS_A_SCREEN = 3.0
SAVED_BY = Path(__file__).parents[2] / "tests" / "decks" / "saved_by"


def preview(folder: Path) -> None:
    """Each list gets a process of its own, in which nothing has been read yet."""
    chance = random.Random(1)
    english = [word for word in dictionary() if 4 < len(word) < 11]
    for count, suffix in product((20, 500), (".txt", ".xlsx")):
        words = chance.sample(english, count)
        words[::20] = [f"{word}ix" for word in words[::20]]  # which the model lacks
        rows = [(word, f"die Ü{word[::-1]}") for word in words]
        path = folder / f"{count}{suffix}"
        if suffix == ".txt":
            path.write_text("\n".join(map(" - ".join, rows)), encoding="utf-8")
        else:
            import openpyxl  # not at the top, since its loading is part of what is timed

            book = openpyxl.Workbook()
            for row in rows:
                book.worksheets[0].append(row)
            book.save(path)
        _in_a_process("look_over", path)


def look_over(deck: str) -> None:
    """Open a deck once the model has loaded, change a row, turn the pages, and use it."""
    app = open_live_app(None, None, Settings(microphone_check_offered=True))
    menu, frames = MenuScreen(app.evening, Hooks()), list[tuple[float, float]]()

    def until(is_done: Callable[[], object], action: Callable[[], object] = list) -> float:
        began = time.perf_counter()
        while True:
            start, work = time.perf_counter(), time.thread_time()
            action()
            action = list
            app.step()
            frames.append((time.perf_counter() - start, time.thread_time() - work))
            if is_done():
                return time.perf_counter() - began
            app.rest()

    def click(name: str) -> Callable[[], object]:
        return next((spot.action for spot in app.screen.focus.spots if spot.name == name), list)

    with contextlib.closing(app):
        until(lambda: app.evening.ears.model, partial(app.stack.push, menu))
        frames.clear()
        spent = time.process_time()
        editor = DeckEditor(app.evening, deck)
        opened = until(lambda: editor.look, partial(app.stack.push, PreviewScreen(editor, menu)))
        spent = time.process_time() - spent
        checked = opened + until(lambda: not editor.busy)
        look = editor.look
        changed = until(lambda: editor.look is not look, click("row 2 skipped"))
        for name in ("Page 1", "Page 1", "Notes", "Cards", "Page 1", "Page 1"):
            until(lambda: True, click(name))
        until(lambda: app.screen is menu, click("Use this deck"))
        later = time.perf_counter() + 1
        until(lambda: time.perf_counter() > later)
    longest, busiest = 1000 * np.max(frames, axis=0)
    print(
        f"{Path(deck).name}: open in {opened:.2f} s ({spent:.2f} s of processor time), "
        f"checked in {checked:.2f} s, a click shown in {changed:.2f} s; "
        f"longest frame {longest:.0f} ms, most processor time {busiest:.0f} ms"
    )


def _in_a_process(function: str, deck: Path) -> None:
    script = f"from {__spec__.name} import {function}; {function}({str(deck)!r})"
    home = {"VOICEGAME_HOME": str(deck.with_name(f"home of {deck.name}"))}
    subprocess.run([sys.executable, "-c", script], env=os.environ | home, check=True)


def photos(folder: Path) -> None:
    """The launch is a process of its own, so that making the photos is not in its memory."""
    grain = Image.effect_noise(PHOTO, 12)
    shade = Image.radial_gradient("L").resize(PHOTO)
    Image.merge("RGB", (grain, shade, grain)).save(folder / "0.jpg", quality=90)
    rows = ["topic,word,picture"]
    for n in range(TOPICS * WORDS):
        if n:
            os.link(folder / "0.jpg", folder / f"{n}.jpg")
        rows.append(f"Topic {n // WORDS},{n},{n}.jpg")
    (folder / "photos.csv").write_text("\n".join(rows))
    print(
        f"{TOPICS * WORDS} photos of {(folder / '0.jpg').stat().st_size / 1e6:.1f} MB", flush=True
    )
    _in_a_process("launch", folder / "photos.csv")


def launch(deck: str) -> None:
    """A later start, with the deck in the settings, by somebody who waits for nothing."""
    app = open_live_app(None, None, Settings(deck=deck, microphone_check_offered=True))
    evening, party, began = app.evening, Party(), time.perf_counter()
    for name in ("Red", "Blue"):
        party.join_as_guest(name, (), ("Red", "Blue"))
    menu = MenuScreen(evening, Hooks())
    app.stack.push(menu)
    app.step()
    screens: dict[str, Callable[[], Screen]] = {
        "lobby": lambda: LobbyScreen(evening, "tomate", Hooks()),
        "table": lambda: TableScreen(deal(evening, "tomate", party, evening.deck(), Hooks(1))),
        "preview": lambda: PreviewScreen(DeckEditor(evening, deck), menu),
        "gallery": lambda: GalleryScreen(evening),
    }

    def watch(name: str, make: Callable[[], Screen], seconds: float) -> None:
        frames: list[tuple[float, float]] = []
        until = time.perf_counter() + seconds
        while time.perf_counter() < until:
            start, work = time.perf_counter(), time.thread_time()
            if not frames:
                app.stack.push(make())
            app.step()
            frames.append((time.perf_counter() - start, time.thread_time() - work))
            app.rest()
        longest, busiest = 1000 * np.max(frames, axis=0)
        print(f"{name}: longest frame {longest:.0f} ms, most processor time {busiest:.0f} ms")

    with contextlib.closing(app):
        watch("menu", lambda: MenuScreen(evening, Hooks()), 1)
        for name, make in screens.items():
            watch(name, make, SECONDS_A_SCREEN)
        album.wait()
        print(f"All were decoded within {time.perf_counter() - began:.0f} s")
        app.window.resize((1920, 1080))
        app.step()
        watch("table at 1080p, every photo at once", screens["table"], SECONDS_A_SCREEN)
    print(f"Peak memory: {peak_megabytes():.0f} MB")


def workbooks(folder: Path) -> None:
    rows = {
        "unpacks to 200 MB": b" " * 200_000_000,
        "250,000 cells": (b"<row>" + b"<c><v>1</v></c>" * 130 + b"</row>") * 1900,
        "a far cell": b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>',
        "1,900 rows": b"".join(b"<row><c/><c><v>%d</v></c></row>" % n for n in range(1900)),
    }
    for name, more in rows.items():
        with (
            zipfile.ZipFile(SAVED_BY / "libreoffice.xlsx") as source,
            zipfile.ZipFile(folder / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as copy,
        ):
            for part in source.namelist():
                copy.writestr(
                    part, source.read(part).replace(b"</sheetData>", more + b"</sheetData>")
                )
        start = time.process_time()
        try:
            load_deck(folder / "a.xlsx")
            print(f"{name}: not refused")
        except UserError:
            print(f"{name}: refused in {time.process_time() - start:.2f} s of processor time")


def words(_: Path) -> None:
    """The farm's words, as if the model lacked them all, and as the synthetic voice says them."""
    model = SpeechModel(find_model(None) or "")
    names = [item.word for item in load_deck("farm").items]

    def stand_in(name: str) -> str:
        def knows(word: str) -> bool:
            return word not in name.split() and model.knows(word)

        return next(iter(respellings(name, knows)), "")

    def share(spellings: list[str], say: Callable[[str], Samples | None]) -> int:
        vocabulary = Vocabulary(tuple(Word(each) for each in dict.fromkeys(spellings) if each))
        sound = np.random.default_rng(1).normal(0, 0.001, 2 * RATE * (len(names) + 1))
        for n, name in enumerate(names):
            clip = say(name)
            assert clip is not None
            sound[(2 * n + 1) * RATE :][: len(clip)] += clip / 2
        calls = calls_in(hear(Listener(model, vocabulary), sound.astype(np.float32)[:, None]))
        heard = {(round((call.start - 1) / 2), call.word) for call in calls}
        return len(heard & set(enumerate(spellings)))

    stand_ins = list(map(stand_in, names))
    for voice in (each for each in VOICES if each != NARRATOR):
        own, other = (share(s, partial(load_clip, voice)) for s in (names, stand_ins))
        print(f"{voice}: {own} of {len(names)} heard as they are, {other} by their stand-ins")
    print(f"eSpeak NG: {share(names, lambda word: synthesise(word, RATE))} of {len(names)} heard")


def main() -> None:
    parts = {part.__name__: part for part in (preview, photos, workbooks, words)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    with tempfile.TemporaryDirectory() as folder:
        parts[parser.parse_args().part](Path(folder).resolve())


if __name__ == "__main__":
    main()
