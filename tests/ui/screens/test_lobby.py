"""From the menu to the first card."""

from dataclasses import replace

import pygame
import pytest

from voicegame.match.pacing import Phase
from voicegame.match.seats import Plays
from voicegame.session.game_session import Hooks
from voicegame.storage.profiles import list_profiles
from voicegame.storage.settings import load_settings
from voicegame.ui.screens.lobby import screen as lobby
from voicegame.ui.screens.lobby import warm_up
from voicegame.ui.screens.menu import MenuScreen


@pytest.fixture(autouse=True)
def menu(stage, monkeypatch):
    monkeypatch.setattr(lobby, "readable", bool)  # scripted shouts carry no real features
    stage.stack.push(MenuScreen(stage.evening, Hooks(seed=1)))
    stage.frame()


def join(stage, *signs, game="Check Out!"):
    stage.click(game)
    for sign in signs:
        stage.click(f"join {sign}")
    return stage.app.screen.party


def warm_up_next_player(stage, calls=12):
    stage.wait(1.3)
    for n in range(calls):
        stage.shout(-30 if n < calls // 3 else -15)
    stage.frame()


def back_to_the_menu(stage):
    stage.key("escape")
    stage.click("Leave for now")
    stage.key("escape")


def play_once_and_return(stage):
    join(stage, "rocket", "ninja")
    stage.click("Play")
    warm_up_next_player(stage)
    warm_up_next_player(stage)
    stage.frame()
    match = stage.app.screen.match
    back_to_the_menu(stage)
    return match


def test_new_players_warm_up_once_and_then_start_with_two_clicks(stage):
    assert play_once_and_return(stage).game.playing == ("Rocket", "Ninja")
    assert [len(profile.voice) for profile in list_profiles()] == [12, 12]
    stage.click("Alles Tomate!")
    stage.click("Play")
    assert stage.app.screen.match.game.playing == ("Rocket", "Ninja")
    assert [len(samples) for samples in stage.ears.taught.values()] == [12, 12]


def test_another_microphone_asks_for_only_a_few_fresh_calls(stage, monkeypatch):
    play_once_and_return(stage)
    monkeypatch.setattr(type(stage.ears), "device", "Karaoke")
    monkeypatch.setattr(warm_up, "still_fits", lambda stored, fresh: True)
    stage.click("Check Out!")
    stage.click("Play")
    warm_up_next_player(stage, 4)
    warm_up_next_player(stage, 4)
    stage.frame()
    assert stage.app.screen.match.phase is Phase.STUDY
    assert [(len(each.voice), each.device) for each in list_profiles()] == [(16, "Karaoke")] * 2


def test_one_profile_cannot_sit_at_the_table_twice(stage):
    play_once_and_return(stage)
    party = join(stage)
    party.join(list_profiles()[0])
    assert len(party.seats) == 2
    with pytest.raises(LookupError):
        stage.click("Played before")


def test_the_warm_up_says_what_to_do_about_silence_a_second_voice_and_twins(stage, monkeypatch):
    party = join(stage, "rocket", "ninja")
    stage.click("Play")
    stage.wait(9)
    assert stage.shows("I hear nothing")
    monkeypatch.setattr(warm_up, "second_voice", lambda samples, indoor: indoor == 4)
    warm_up_next_player(stage)
    assert stage.shows("I heard two voices")
    monkeypatch.setattr(warm_up, "second_voice", lambda samples, indoor: False)
    monkeypatch.setattr(lobby, "too_alike", lambda voices: [("Rocket", "Ninja")])
    stage.click("Once more")
    warm_up_next_player(stage)
    warm_up_next_player(stage)
    stage.click("A buzzer for Ninja")
    assert [seat.plays for seat in party.seats] == [Plays.VOICE, Plays.BUZZER]
    assert stage.app.screen.match.phase is Phase.STUDY


def test_a_picture_that_was_used_before_offers_its_profile_and_a_second_click_unseats(stage):
    play_once_and_return(stage)
    party = join(stage)
    stage.click("leave rocket")
    stage.click("join rocket")
    stage.click("That was me")
    assert sorted(party.stored_ids) == sorted(profile.id for profile in list_profiles())


def test_a_double_press_does_not_skip_the_first_warm_up(stage):
    join(stage, "rocket", "ninja")
    stage.click("Play")
    stage.key("return")
    assert stage.shows("Rocket")


def test_a_table_can_skip_the_warm_up(stage):
    join(stage, "rocket", "ninja")
    stage.click("Skip the warm-up")
    assert stage.app.screen.match.phase is Phase.STUDY


def test_a_gamepad_alone_gets_from_the_menu_to_the_table(stage):
    stage.ears.problem = "No microphone was found."
    for button in (0, 0, 0, 12, 12, 12, 12, 14, 14, 0):
        stage.pad(button)
    assert stage.app.screen.match.game.playing == ("Rocket", "Pirate")
    assert [seat.button for seat in stage.app.screen.match.seats] == ["pad 1 button 1", "q"]


def test_a_name_is_typed_in_any_script_and_two_alike_are_told_apart(stage):
    party = join(stage, "rocket", "ninja")
    for seat in ("seat 0", "seat 1"):
        stage.click(seat)
        stage.click("Name")
        stage.type("Бабушка %s{0}x")
        stage.key("backspace", "escape")
    assert [seat.name for seat in party.seats] == ["Бабушка %s{0}", "Бабушка %s{0} 2"]


def test_a_player_takes_another_key_and_a_handicap(stage):
    party = join(stage, "rocket", "ninja")
    stage.click("seat 0")
    stage.click("Own key")
    stage.key("u", "p")
    stage.type("p")  # the key that was just taken is no part of the name
    stage.click("Extra coins 1")
    stage.click("Wait before calling 1")
    stage.click("Done")
    stage.click("Skip the warm-up")
    assert [seat.button for seat in party.seats] == ["p", "q"]
    match = stage.app.screen.match
    assert (match.game.shopper("Rocket").coins, match.waits["Rocket"]) == (4, 0.25)
    back_to_the_menu(stage)
    assert join(stage, game="Alles Tomate!").seats == party.seats


def test_each_player_claims_a_microphone_by_shouting_into_it(stage):
    stage.ears.source.channels = 2
    party = join(stage, "rocket", "ninja")
    stage.click("Know who called -1")
    stage.click("Play")
    for channel in (1, 1, 0):
        stage.wait(1.2)
        stage.shout(-20, channel)
    stage.wait(1)
    assert party.channel_players == ("Ninja", "Rocket")
    assert stage.app.screen.channel_players == ("Ninja", "Rocket")


@pytest.mark.parametrize(
    ("game", "title"), [("tomate", "Alles Tomate!"), ("checkout", "Check Out!")]
)
def test_the_tutorial_is_three_rounds_and_forgives_mistakes(stage, game, title):
    join(stage, game=title)
    stage.click("New? Learn to play")
    match, answers = stage.app.screen.match, []
    stage.key("space")
    for _ in range(3):
        stage.wait_until(lambda: match.referee)
        for word in [each for each in match.game.choices if each not in match.game.answers][:4]:
            stage.say(word)
            stage.wait(0.7)
        answers.append(match.game.answers[0])
        stage.say(answers[-1])
        assert match.verdict.decision.winners == ("You",)
    stage.wait_until(lambda: stage.shows("That's all there is to it"))
    assert (answers[-1] == "check out") == (game == "checkout")
    stage.frame()
    assert load_settings().tutorials_seen == (game,)


def test_a_dropped_deck_is_played_and_a_clashing_sign_is_swapped(stage, tmp_path):
    rows = ["space,rocket", "space,moon", "space,star", "sea,fish", "sea,crab", "sea,whale"]
    rows += ["home,bed", "home,lamp", "home,door"]
    (tmp_path / "mine.csv").write_text("\n".join(["topic,word", *rows]))
    join(stage, "rocket", "ninja", game="Alles Tomate!")
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "mine.csv")))
    stage.frame()
    stage.click("Skip the warm-up")
    match = stage.app.screen.match
    assert [topic.name for topic in match.game.deck.topics] == ["Space", "Sea", "Home"]
    assert [seat.sign for seat in match.seats] == ["unicorn", "ninja"]


def test_a_dropped_file_that_is_no_deck_says_why_and_changes_nothing(stage, tmp_path):
    (tmp_path / "notes.csv").write_text("topic,word\nsea,fish\nsea,fish\n")
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "notes.csv")))
    stage.frame()
    assert stage.shows("This deck needs mending")
    assert stage.evening.settings.deck == "farm"


def test_a_deck_that_has_gone_falls_back_to_the_farm(stage, tmp_path):
    stage.evening.settings = replace(stage.evening.settings, deck=str(tmp_path / "gone.csv"))
    join(stage, game="Alles Tomate!")
    assert stage.shows("Using the farm deck")


def test_the_microphone_check_is_offered_once(stage):
    stage.evening.change_settings(microphone_check_offered=False)
    stage.click("Skip")
    assert stage.app.screen is stage.app.stack[0]
    assert load_settings().microphone_check_offered
