import threading

import pygame
import pytest
from PIL import ImageGrab

from scripts.screens.table_states import FOUR, next_card, party_named, sit_down, wrong_word
from voicegame.errors import UserError
from voicegame.session.game_session import Hooks
from voicegame.ui.drawing import theme
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.window import Window


def pixels(stage):
    return pygame.image.tobytes(stage.app.window.surface, "RGB")


@pytest.mark.parametrize("game", ["tomate", "checkout"])
def test_repainting_only_what_changed_gives_the_same_picture(stage, game):
    match = sit_down(stage, game, party_named(FOUR))
    next_card(stage, match)
    stage.call(wrong_word(match), "Ninja")
    stage.call(match.game.answers[0], "Rocket", after=1)
    for _ in range(70):
        stage.wait(0.1)
        patched = pixels(stage)
        stage.app.window.invalidate()
        stage.app.window.present(stage.app.last_frame.canvas.stamps)
        assert patched == pixels(stage)


def test_a_still_table_has_only_its_timer_drawn_until_there_is_news(stage, monkeypatch):
    monkeypatch.setattr("voicegame.ui.app.DOZING_FRAME", 1e6)
    match = sit_down(stage, "checkout", party_named(FOUR))
    next_card(stage, match)
    stage.wait(1)
    stage.frame()
    drawn, before = stage.app.last_frame, pixels(stage)
    stage.app.ears.time += 0.5
    stage.app.step(thrifty=True)
    assert stage.app.last_frame is drawn and (moved := pixels(stage)) != before
    stage.frame()
    assert pixels(stage) == moved
    match.pause()
    stage.app.step(thrifty=True)
    assert stage.shows("Paused")


def test_each_patch_reaches_a_real_display_and_input_ends_a_wait(xvfb, monkeypatch):
    pygame.display.quit()
    for name, value in xvfb.env.items():
        monkeypatch.setenv(name, value)
    window = Window((1280, 720))
    try:
        for left in (-40, 300, 1250):
            canvas = window.canvas()
            canvas.box(pygame.FRect(left, 700, 90, 50), theme.GOLD)
            canvas.box(pygame.FRect(left + 200, 100, 90, 50), theme.GOOD)
            window.present(canvas.stamps)
        middle = (320, 180, 1600, 900)
        shown = ImageGrab.grab(middle, xdisplay=xvfb.env["DISPLAY"])
        assert shown.tobytes() == pygame.image.tobytes(window.surface, "RGB")
        pygame.event.clear()
        threading.Timer(0.05, pygame.event.post, [pygame.Event(pygame.USEREVENT)]).start()
        window.wait_for_event(60)
        assert pygame.event.get(pygame.USEREVENT)
    finally:
        window.close()
        pygame.display.quit()


def test_a_screen_where_nothing_moves_is_not_repainted(stage):
    stage.stack.push(MenuScreen(stage.evening, Hooks()))
    stage.frame()
    before = stage.app.last_frame.canvas.stamps
    stage.wait(1)
    assert not stage.app.window.present(before)


@pytest.mark.parametrize("size", [(1024, 600), (700, 900), (1600, 500)])
def test_a_resized_window_is_filled_and_clicks_still_land(stage, size):
    stage.stack.push(MenuScreen(stage.evening, Hooks()))
    stage.app.window.resize(size)
    stage.click("Settings")
    assert stage.app.window.surface.get_size() == size
    assert stage.shows("Reduce motion")


def test_with_no_display_it_points_to_the_commands_that_need_none(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    with pytest.raises(UserError, match=r"no display.*demo, listen"):
        Window()
