"""From a pasted list and a file to a game with clues, and the words to practise after it."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import pygame

from voicegame.hearing.words.model import SpeechModel
from voicegame.match.pacing import Phase
from voicegame.match.pronunciation import dictionary
from voicegame.ui.screens.practice.screen import PracticeScreen

from .practice_states import answer, drill_on, next_card
from .stage import Stage

SPELLINGS = (
    "Week 3 spellings", "T-shirt", "café", "quokka", "pencil", "ruler", "scissors", "backpack",
    "cat", "hat", "bat", "girafe", "Wednesday", "7", "because", "necessary", "ice cream",
    "merry-go-round", "rainbow", "Mr.", "cat", "a=b",
)  # fmt: skip
CLUES = {
    "dog": "der Hund", "horse": "лошадь", "apple": "το μήλο", "12": "3 \u00d7 4",
    "56": "7 \u00d7 8", "window": "la fenêtre",
    "teacher": "Somebody whose work is to help a class of children learn",
    "bread": "chleb", "water": "el agua", "yellow": "sar\u0131",
}  # fmt: skip
OPPOSITES = "hot cold, big small, early late, fast slow, happy sad, open shut, wet dry, old young"
VERBS = """Unregelmäßige Verben
Grundform;Vergangenheit;Partizip;Deutsch;Seite
Leicht
see;saw;seen;sehen;12
sing;sang;sung;singen;12
give;gave;given;geben;12
take;took;taken;nehmen;14
Schwer
freeze;froze;frozen;frieren;31
hide;hid;hidden;verstecken;31
grow;grew;grown;wachsen;32
throw;threw;thrown;werfen;32
steal;stole;stolen;stehlen;33
Summe;9
"""


class DictionaryModel:
    """Knows the words of the pronouncing dictionary, which were cut to the real model's."""

    def knows(self, phrase: str) -> bool:
        return all(word in dictionary() for word in phrase.split())


def drop(stage: Stage, path: Path) -> None:
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
    stage.frame()
    stage.frame()


def paste(stage: Stage, text: str) -> None:
    """From a screen that has the Decks button."""
    stage.click("Decks")
    stage.click("Paste a list")
    if any(spot.name == "Clear" for spot in stage.app.screen.focus.spots):
        stage.click("Clear")
    stage.type(text)


def states(stage: Stage) -> Iterator[str]:
    stage.ears.model = cast(SpeechModel, DictionaryModel())
    stage.stack.push(PracticeScreen(stage.evening, seed=1))
    paste(stage, "\n".join(SPELLINGS))
    yield "decks-paste"
    stage.click("Make the cards")
    yield "decks-list"
    stage.click("Cards")
    yield "decks-preview"
    stage.click("card 1 girafe")
    yield "decks-card"
    stage.click("Try it aloud")
    stage.say("girafe")
    yield "decks-card-tried"
    stage.key("escape", "escape", "escape")
    yield "decks"
    yield from _files(stage, Path(os.environ["VOICEGAME_HOME"], "Class 3"))
    yield from _clues(stage)


def _files(stage: Stage, folder: Path) -> Iterator[str]:
    (folder / "Photos").mkdir(parents=True)
    texts = {
        "opposites.txt": OPPOSITES.replace(", ", "\n").replace(" ", "\t"),
        "verbs.csv": VERBS,
        "clues.txt": "\n".join(f"{word}\t{clue}" for word, clue in CLUES.items()),
        "long.txt": ", ".join(map(str, range(120))),
        "empty.csv": "",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    drop(stage, folder / "opposites.txt")
    yield "decks-too-short"
    drop(stage, folder / "verbs.csv")
    yield "decks-unclear"
    stage.click("Notes")
    yield "decks-notes"
    drop(stage, folder / "long.txt")
    yield "decks-in-parts"
    drop(stage, folder / "empty.csv")
    yield "decks-unreadable"
    stage.key("escape")
    stage.click("Open a file")
    yield "decks-open-a-file"
    stage.click("file clues.txt")
    yield "decks-clues"
    stage.click("Use this deck")
    stage.wait(8)


def _clues(stage: Stage) -> Iterator[str]:
    stage.click("Alles Tomate!")
    stage.wait(4)
    yield "clues-study"
    stage.key("space")
    next_card(stage)
    yield "clues-open"
    answer(stage, right=False)
    stage.wait(0.6)
    yield "clues-verdict"
    next_card(stage)
    stage.key("space")
    yield "clues-keys"
    while drill_on(stage).phase is not Phase.OVER:
        answer(stage, right=len(drill_on(stage).attempts) == 2, after=2.2)
    yield "clues-result"
    stage.click("Words to practise")
    yield "words-to-practise"
