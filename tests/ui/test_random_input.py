"""A toddler at the laptop."""

from random import Random

import pygame
import pytest

from voicegame.match.words import COMMANDS, SIGNS
from voicegame.session.game_session import Hooks
from voicegame.ui.screens.menu import MenuScreen

KEYS = [*"qpz12347uonr", "return", "return", "space", "escape", "tab", "backspace"]
KEYS += ["up", "down", "left", "right"]
WAYS_OUT = ("Leave for now", "Leave the table")


def do_anything(stage, random):
    screen, roll = stage.app.screen, random.random()
    spots = [spot for spot in screen.focus.spots if "escape" not in spot.keys]
    if roll < 0.25 and spots:
        left, top, width, height = random.choice(spots).area
        scale = stage.app.window.canvas().scale
        position = (left + width / 2) * scale, (top + height / 2) * scale
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=1))
    elif roll < 0.5:
        key = pygame.key.key_code(random.choice(KEYS))
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
        pygame.event.post(pygame.Event(pygame.KEYUP, key=key))
    elif roll < 0.55:
        pygame.event.post(
            pygame.Event(pygame.JOYBUTTONDOWN, instance_id=0, button=random.randrange(15))
        )
    elif roll < 0.57:
        pygame.event.post(
            pygame.Event(pygame.TEXTINPUT, text=random.choice(["é", " ", "\0", "名", "%"]))
        )
    elif roll < 0.58:
        stage.ears.unplugged = not stage.ears.unplugged and random.random() < 0.3
    elif roll < 0.65:
        stage.shout(random.uniform(-40, -5))
    elif roll < 0.85:
        match = getattr(screen, "match", None)
        playing = match and not match.game.over
        words = [*match.game.answers * 9, *match.game.choices] if playing else []
        player = random.choice([None, *match.people]) if match else None
        stage.call(random.choice([*words, *SIGNS[:2], *COMMANDS]), player)
    if random.random() < 0.7:  # sometimes several things happen within one frame
        stage.ears.time += random.choice([0.02, 0.3, 1.0])
        stage.app.step()


@pytest.mark.parametrize("seed", range(1, 7))
def test_random_input_never_crashes_or_gets_stuck(stage, seed, monkeypatch):
    random, seen = Random(seed), set()
    monkeypatch.setattr(stage.stack, "quit", lambda: None)
    menu = MenuScreen(stage.evening, Hooks(seed))
    stage.stack.push(menu)
    if seed % 3:
        stage.click(["Alles Tomate!", "Check Out!"][seed % 2])
        stage.key("return", "return", "return")
        stage.deal_without_warm_up()
    for _ in range(900):
        do_anything(stage, random)
        seen.add(type(stage.app.screen))
    assert len(seen) > 3
    stage.ears.calls.clear()
    for _ in range(20):
        stage.frame()
        ways = [spot.name for spot in stage.app.screen.focus.spots if spot.name in WAYS_OUT]
        stage.click(ways[0]) if ways else stage.key("escape")
    assert stage.app.stack == [menu]
