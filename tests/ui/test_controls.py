"""Keyboards of other countries, input methods, and sets of quiz buzzers."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pygame
import pytest

from scripts.screens.table_states import FOUR, next_card, party_named, sit_down
from tests.support.requirements import require_programs
from voicegame.match.pacing import Phase
from voicegame.session.game_session import Hooks
from voicegame.ui.input.keyboard import key_name
from voicegame.ui.screens.lobby.screen import LobbyScreen

LAYOUT_PROBE = """
import json
from voicegame.ui.input import keyboard
from voicegame.ui.window import require_display
require_display()
print(json.dumps("".join(map(keyboard.label, "qzu1-"))))
"""


def plug_in_buzzers(stage, monkeypatch, name):
    pad = SimpleNamespace(get_instance_id=int, get_numhats=int, get_name=lambda: name)
    monkeypatch.setattr(pygame.joystick, "Joystick", lambda index: pad)
    pygame.event.post(pygame.Event(pygame.JOYDEVICEADDED, device_index=0))


def open_lobby(stage):
    stage.stack.push(lobby := LobbyScreen(stage.evening, "checkout", Hooks()))
    stage.frame()
    return lobby


@pytest.mark.parametrize("character", "qaй")
def test_a_seats_key_is_the_same_place_in_every_layout(stage, character):
    next_card(stage, match := sit_down(stage, "checkout", party_named(FOUR)))
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=ord(character), scancode=pygame.KSCAN_Q))
    stage.wait(0.1)
    assert match.referee.choosers.current.player == match.seats[0].name


@pytest.mark.parametrize(("layout", "labels"), [("fr", "AWU1)"), ("de", "QYU1ß"), ("ru", "ЙЯГ1-")])
def test_keys_are_labelled_as_a_real_layout_has_them(xvfb, layout, labels):
    require_programs("setxkbmap")
    environment = {**os.environ, **xvfb.env}
    try:
        subprocess.run(["setxkbmap", layout], env=environment, check=True)
        shown = subprocess.check_output([sys.executable, "-c", LAYOUT_PROBE], env=environment)
    finally:
        subprocess.run(["setxkbmap", "us"], env=environment, check=True)
    assert json.loads(shown) == labels


def test_paste_goes_by_its_letter_and_else_by_its_place(stage):
    def name(character, scancode):
        held = {"key": ord(character), "scancode": scancode, "mod": pygame.KMOD_LCTRL}
        return key_name(pygame.Event(pygame.KEYDOWN, held))

    assert name("v", pygame.KSCAN_PERIOD) == name("м", pygame.KSCAN_V) == "v"  # Dvorak, Russian


def test_text_is_taken_only_where_a_name_is_typed(stage, monkeypatch):
    taken = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: taken.append(True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: taken.append(False))
    open_lobby(stage)
    steps = {"join rocket": False, "join ninja": False, "seat 0": True, "More": True}
    steps |= {"Own key": False}
    for spot, wanted in {**steps, "Done": False, "Play": False, "Skip the warm-up": False}.items():
        stage.click(spot)
        assert taken[-1] is wanted, spot


def test_four_players_join_and_call_with_their_red_buttons(stage, monkeypatch):
    lobby = open_lobby(stage)
    plug_in_buzzers(stage, monkeypatch, "Logitech Buzz(tm) Controller V1")
    for red in (0, 5, 10, 15):
        stage.pad(red)
    buttons = [seat.button for seat in lobby.party.seats]
    assert buttons == [f"pad 1 button {n}" for n in (1, 6, 11, 16)]
    next_card(stage, match := sit_down(stage, "checkout", lobby.party))
    stage.pad(10)
    stage.wait(0.1)
    assert match.referee.choosers.current.player == match.seats[2].name


@pytest.mark.parametrize("name", ["Namtai Wbuzz", "Generic USB Joystick"])
def test_any_button_can_be_a_seats_own_and_no_spare_one_pauses(stage, monkeypatch, name):
    lobby = open_lobby(stage)
    plug_in_buzzers(stage, monkeypatch, name)
    for spot in ("join rocket", "join ninja", "seat 0", "More"):
        stage.click(spot)
    for button in range(20):
        stage.click("Own key")
        stage.pad(button)
        assert lobby.party.seats[0].button == f"pad 1 button {button + 1}"
    lobby.roster.change(lobby.party.seats[1].id, button="pad 1 button 1")
    next_card(stage, match := sit_down(stage, "checkout", lobby.party))
    for spare in range(1, 19):
        stage.pad(spare)
        assert match.phase is not Phase.PAUSED
    stage.pad(1, pad=1)
    assert match.phase is Phase.PAUSED, "another pad still can"
