import pygame
import pytest

from scripts.screens.table_states import FOUR, next_card, party_named, sit_down, wrong_word
from voicegame.errors import UserError
from voicegame.session.game_session import Hooks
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
    assert stage.shows("Tie window")


def test_with_no_display_it_points_to_the_commands_that_need_none(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    with pytest.raises(UserError, match=r"no display.*demo, listen"):
        Window()
