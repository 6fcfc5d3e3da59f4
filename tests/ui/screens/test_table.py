"""A game in the real window, driven by keys, clicks, pads and scripted calls."""

import contextlib
from dataclasses import replace
from itertools import cycle

import pygame
import pytest

from scripts.screens.menu_states import LIVELY, pop_balloons
from scripts.screens.stage import Stage
from scripts.screens.table_states import FOUR, next_card, party_named, sit_down, win, wrong_word
from tests.support.evenings import last_saved, wins
from tests.support.stored import load_game
from voicegame.decks.reading import load_deck
from voicegame.games.catalogue import GAMES
from voicegame.games.modes import Mode
from voicegame.match.pacing import Phase
from voicegame.match.seats import Plays
from voicegame.session.game_session import Hooks, deal
from voicegame.session.party import Party
from voicegame.storage.profiles import list_profiles, new_profile
from voicegame.storage.progress import load_progress
from voicegame.ui.boards.scene import BOARD, PROMPT
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.palette import player_colour
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.table.screen import TableScreen


@pytest.fixture
def match(stage):
    stage.stack.push(MenuScreen(stage.evening, Hooks()))
    match = sit_down(stage, "checkout", party_named(FOUR))
    next_card(stage, match)
    return match


def winners(match):
    return match.history.last.decision.winners


def board(stage, area=BOARD):
    scale = stage.app.window.canvas().scale
    area = [round(scale * side) for side in area]
    return pygame.image.tobytes(stage.app.window.surface.subsurface(area), "RGB")


@pytest.mark.parametrize("game", ["tomate", "checkout"])
def test_a_whole_game_is_played_with_keys_when_nothing_can_be_heard(stage, game):
    stage.ears.problem = "No microphone was found."
    stage.evening.change_settings(topics=3, short_pile=True, pace="fast")
    match = sit_down(stage, game, party_named(FOUR))
    assert stage.shows("No microphone was found.")
    next_card(stage, match)
    while match.phase is not Phase.OVER:
        stage.key("p", str(match.game.choices.index(match.game.answers[0]) + 1))
        stage.wait(0.2)
        next_card(stage, match)
    assert stage.shows("Pirate wins!")


def test_a_click_on_a_seat_and_on_an_answer_is_a_call(stage, match):
    stage.click("seat Ninja")
    stage.click(f"choose {match.game.answers[0]}")
    stage.wait(0.1)
    assert winners(match) == ("Ninja",)


def test_a_gamepad_button_calls_and_chooses(stage):
    party = party_named(FOUR)
    party.roster.change(party.seats[1].id, button="pad 1 button 3")
    match = sit_down(stage, "checkout", party)
    stage.pad(0)
    stage.wait_until(lambda: match.referee)
    stage.pad(2)
    stage.pad(2)  # a double tap chooses nothing
    stage.wait(0.5)
    steps = match.game.choices.index(match.game.answers[0]) - 3
    for _ in range(abs(steps)):
        pygame.event.post(
            pygame.Event(pygame.JOYHATMOTION, instance_id=0, value=(steps // abs(steps), 0))
        )
    stage.pad(2)
    stage.wait(0.1)
    assert winners(match) == ("Pirate",)


@pytest.mark.parametrize("answer", [("key", "z"), ("click", "was Ninja"), ("say", "ninja")])
def test_a_question_is_answered_by_key_click_or_call_sign_and_teaches_the_voice(
    stage, match, answer
):
    stage.say(match.game.answers[0])
    assert stage.shows("Who was it?")
    stage.wait(2)  # the host asks
    getattr(stage, answer[0])(answer[1])
    stage.wait(0.5)
    assert winners(match) == ("Ninja",)
    assert len(stage.ears.taught["Ninja"]) == 1
    stage.key("u")
    assert (match.history.last, stage.ears.taught["Ninja"]) == (None, ())


def test_the_rounds_clock_starts_on_the_frame_that_shows_the_card(stage):
    match = sit_down(stage, "tomate", party_named(FOUR))
    stage.key("space")
    stage.wait_until(lambda: stage.shows("What is hidden"))
    assert match.referee.revealed_at == stage.ears.time


def test_a_wrong_aisle_lights_the_clash_and_a_wrong_check_out_gives_nothing_away(stage, match):
    before = board(stage)
    stage.say("check out", "Rocket")
    stage.wait(1)
    assert stage.shows("The card does fit an aisle")
    assert board(stage) == before
    stage.say(wrong_word(match), "Pirate")
    stage.wait(1)
    assert stage.shows(f"Aisle {wrong_word(match)} already has")
    assert board(stage) != before


def test_a_pause_hides_the_cards_and_ready_ends_it(stage, match):
    stage.key("escape")
    assert stage.shows("Paused")
    assert not stage.shows("Which aisle?")
    stage.say("ready")
    stage.wait_until(lambda: stage.shows("Which aisle?"))
    assert match.round == 1


def test_the_overrule_screen_gives_the_round_to_others_and_refunds_a_coin(stage, match):
    stage.say(wrong_word(match), "Wizard")
    stage.say(match.game.answers[0], "Rocket")
    stage.key("o", "2", "3", "return")
    assert winners(match) == ("Pirate", "Ninja")
    stage.key("o")
    stage.click("pardon Wizard")
    assert match.game.shopper("Wizard").coins == 3
    stage.key("escape")
    stage.wait_until(lambda: stage.shows("Tiebreak: only Pirate and Ninja"))


def test_the_overrule_screen_leaves_out_a_player_who_was_removed_since_the_round(stage, match):
    stage.say(match.game.answers[0], "Rocket")
    match.remove("Rocket")
    stage.key("o")
    assert "to Rocket" not in [spot.name for spot in stage.app.screen.focus.spots]
    stage.key("1", "return")
    assert winners(match) == ("Pirate",) and "Rocket" not in match.game.standings


def test_a_lost_microphone_pauses_the_game_and_it_carries_on_by_itself(stage, match):
    stage.say(wrong_word(match), "Wizard")
    stage.ears.unplugged, stage.ears.problem = True, "The microphone has stopped."
    stage.wait(3)
    assert stage.shows("The microphone has stopped.")
    assert match.phase is Phase.PAUSED
    stage.ears.unplugged, stage.ears.problem = False, None
    stage.wait_until(lambda: match.referee)
    assert (match.round, match.game.shopper("Wizard").coins) == (1, 3)


def test_settings_change_and_a_player_leaves_mid_game(stage, match):
    stage.key("escape")
    stage.click("Settings")
    stage.click("More")
    stage.click("Check Out! timer 1")
    stage.key("escape")
    stage.click("Players")
    stage.click("remove Ninja")
    stage.click("Remove")
    stage.key("escape", "escape")
    assert (match.options.round_seconds, match.game.playing) == (30, ("Rocket", "Pirate", "Wizard"))


def test_a_voice_is_warmed_up_again_mid_game(stage, match):
    stage.key("escape")
    stage.click("Players")
    stage.click("warm Pirate")
    pop_balloons(stage, LIVELY)
    stage.key("escape")
    assert len(stage.ears.taught["Pirate"]) == len(LIVELY)


def test_after_a_crash_the_next_start_offers_to_resume(stage, match):
    stage.say(match.game.answers[0], "Ninja")
    position = match.game
    stage.frame()  # and then nothing more: no goodbye, no closing of the window
    with contextlib.closing(Stage((640, 360))) as again:
        again.stack.push(MenuScreen(again.evening, Hooks()))
        again.click("Resume")
        resumed = again.app.screen.match
        assert (resumed.game, resumed.round, resumed.phase) == (position, 2, Phase.STUDY)
        assert resumed.tally.times("Ninja") == match.tally.times("Ninja")


@pytest.mark.parametrize("how", [("key", "space"), ("say", "referee play again"), ("say", "ready")])
def test_a_rematch_takes_one_key_or_command_and_the_evening_keeps_score(stage, match, how):
    stage.say(match.game.answers[0], "Ninja")
    match.end()
    stage.key("space")  # meant for the last round
    stage.wait(1.2)
    assert load_game() is None
    getattr(stage, how[0])(how[1])
    again = stage.app.screen.match
    assert (again.phase, again.round, again.game.playing) == (Phase.STUDY, 1, FOUR)
    assert wins(stage.app.screen.session.party) == {"Ninja": 1}


def test_the_game_makes_no_sound_while_a_round_is_open(stage, monkeypatch):
    sounded = []
    for kind in ("play", "say"):
        monkeypatch.setattr(stage.evening.sounds, kind, lambda name: sounded.append(name) or 0.3)
    match = sit_down(stage, "tomate", party_named(FOUR))
    stage.wait(9)
    assert sounded == list(match.game.hidden)
    next_card(stage, match)
    card = match.game.card
    sounded.clear()
    stage.say(wrong_word(match), "Rocket")
    stage.say(match.game.answers[0])
    stage.click("was Ninja")
    assert sounded in ([], ["win"])
    stage.wait_until(lambda: match.phase is Phase.BEAT)
    assert sounded[:3] == ["win", "wrong", card]


def test_with_reduced_motion_nothing_moves_after_a_verdict(stage, match):
    stage.evening.change_settings(reduce_motion=True)
    stage.say(match.game.answers[0], "Ninja")
    pictures = set()
    while match.phase is Phase.VERDICT:
        pictures.add(board(stage))
        stage.wait(0.1)
    assert len(pictures) == 2  # before the card is laid, and after


def test_lessons_and_records_are_stored_as_the_game_goes_and_an_undo_takes_them_back(stage):
    party = Party()
    for sign in ("rocket", "ninja"):
        party.join(new_profile("", sign))
    party.save()
    match = sit_down(stage, "checkout", party)

    def stored():
        stage.frame()
        ninja = list_profiles()[0]
        return len(ninja.voice), load_progress(ninja.id, "checkout").rounds

    next_card(stage, match)
    stage.say(match.game.answers[0])
    stage.click("was Ninja")
    assert stored() == (1, 1)
    stage.key("u")
    assert stored() == (0, 0)


def test_a_new_game_keeps_the_saved_ones_and_resume_chooses(stage, match):
    stage.say(match.game.answers[0], "Ninja")
    stage.stack.close()
    sit_down(stage, "nameit", party_named(FOUR))  # which never begins
    stage.stack.close()
    win(stage, sit_down(stage, "tomate", party_named(FOUR[:2])), "Pirate")
    stage.stack.close()
    stage.frame()
    assert stage.shows("Resume one of 2 games")
    stage.click("Resume")
    stage.click("game 1")
    assert stage.app.screen.match.game == match.game


def test_overrule_means_the_open_round_once_somebody_has_shouted_in_it(stage, match):
    stage.say(match.game.answers[0], "Pirate")
    next_card(stage, match)
    stage.shout(-20)
    stage.key("o", "1", "return")
    assert [each.decision.winners for each in match.history.verdicts] == [("Pirate",), ("Rocket",)]


def test_a_close_round_shows_a_photo_finish(stage, match):
    word = match.game.answers[0]
    stage.call(word, "Pirate", after=0.1)
    stage.call(word, "Ninja", after=0.24)
    stage.wait(1)
    assert stage.shows(f"Ninja: {word} +140 ms")


def test_the_last_coin_is_explained_before_the_result(stage):
    match = sit_down(stage, "checkout", party_named(FOUR[:2]))
    next_card(stage, match)
    for word in [each for each in match.game.choices if each not in match.game.answers][:3]:
        stage.say(word, "Rocket")
    assert stage.shows("costs a coin: the last one")
    stage.wait_until(lambda: stage.shows("Pirate wins!"))


def colour_at(stage, point):
    scale = stage.app.window.canvas().scale
    return tuple(stage.app.window.surface.get_at([round(scale * each) for each in point]))[:3]


def test_the_winners_colour_fills_the_foot_of_the_table_with_their_moment(stage, match):
    corner = PROMPT.right - 40, PROMPT.top + 30
    for name in ("Ninja", "Pirate", "Pirate", "Pirate"):
        win(stage, match, name)
        assert colour_at(stage, corner) == player_colour(name.lower()) and stage.shows(f"{name}!")
    assert stage.shows("3 in a row!")


def test_a_spare_sign_takes_a_colour_that_nobody_at_the_table_has():
    table = ["unicorn", "rocket", "ninja", "cowboy"]
    assert len({player_colour(sign, table) for sign in table}) == 4


@pytest.mark.parametrize("how", [("key", "g"), ("say", "referee other game")])
def test_after_the_podium_and_the_awards_the_other_game_is_one_press_or_command_away(stage, how):
    match = sit_down(stage, "checkout", party_named(FOUR), mode=Mode.KIDS)
    for won in ("1 win", "2 wins"):
        win(stage, match, "Ninja")
        match.end()
        stage.wait(1.2)
        assert stage.shows("Ninja wins!") and not stage.shows("Fastest shout")
        stage.wait(12)
        assert stage.shows(f"{won} tonight") and stage.shows("Fastest shout")
        assert stage.texts.count("Good sport") == 1
        getattr(stage, how[0])(how[1])
        assert stage.app.screen.match.game.key != match.game.key
        match = stage.app.screen.match
    assert stage.app.screen.session.mode is Mode.KIDS


def test_with_reduced_motion_the_spotlight_and_the_podium_stand_still(stage, match):
    stage.evening.change_settings(reduce_motion=True)
    stage.say(match.game.answers[0], "Ninja")
    for area in (PROMPT, theme.STAGE):
        before = board(stage, area)
        stage.wait(0.8)
        assert board(stage, area) == before
        match.end()
        stage.frame()


def test_somebody_joins_and_somebody_sits_out_without_touching_the_laptop(stage, match):
    for words in ("referee players", "robot"):
        stage.say(words)
        stage.wait(2.5)  # the host speaks
    pop_balloons(stage, LIVELY)
    stage.say("pirate")
    stage.say("ready")
    next_card(stage, match)
    assert match.game.open_to == ("Rocket", "Ninja", "Wizard", "Robot")
    assert len(stage.ears.taught["Robot"]) == len(LIVELY)
    stage.say(match.game.answers[0], "Ninja")
    stage.say("referee robot")
    assert winners(match) == ("Robot",)
    assert "referee robot" in {word.name for word in stage.app.screen.vocabulary.words}
    stage.frame()
    assert last_saved().snapshot.game == match.game


def test_picture_hints_are_for_kids_and_for_a_little_one(stage):
    shown = []
    for mode, little in ((Mode.CLASSIC, False), (Mode.KIDS, False), (Mode.CLASSIC, True)):
        party = party_named(FOUR)
        party.roster.change(party.seats[0].id, little=little)
        next_card(stage, sit_down(stage, "tomate", party, mode=mode))
        shown.append(colour_at(stage, (BOARD.left + 20, BOARD.bottom - 20)) == theme.PANEL)
    assert shown == [False, True, True]


def test_a_key_shows_only_for_whoever_needs_it(stage, match):
    def keys():
        stage.frame()
        return {"Q", "P", "Z", "M"} & set(stage.texts)

    assert keys() == set()
    match.roster.change(match.seat("Ninja").id, plays=Plays.BUZZER)
    assert keys() == {"Z"}
    stage.ears.problem = "No microphone was found."
    assert len(keys()) == 4


def test_a_little_one_is_marked_in_a_pause(stage, match):
    stage.key("escape")
    stage.click("Players")
    stage.click("little Ninja")
    stage.key("escape")
    assert match.game.shopper("Ninja").spared and match.waits["Rocket"] > match.waits["Ninja"] == 0


@pytest.mark.parametrize(("teams", "headline"), [(2, "Team Sea wins!"), (1, "You did it in 0:")])
@pytest.mark.parametrize("game", GAMES)
def test_teams_play_to_the_end_and_only_a_race_counts_for_the_evening(stage, game, teams, headline):
    stage.evening.change_settings(topics=3, short_pile=True, pace="fast")
    party = party_named(FOUR)
    party.roster.make_teams(teams)
    deck = load_deck("farm")
    deck = replace(deck, topics=tuple(replace(t, items=t.items[:3]) for t in deck.topics[:3]))
    stage.stack.push(TableScreen(deal(stage.evening, game, party, deck, Hooks(1), Mode.KIDS)))
    match, mates = stage.app.screen.match, cycle(["Pirate", "Wizard"])
    while not match.game.over:
        win(stage, match, next(mates))
    stage.wait_until(lambda: stage.shows(headline))
    stage.app.screen.rematch()
    assert wins(party) == ({"Pirate": 1, "Wizard": 1} if teams == 2 else {})
    assert stage.app.screen.match.game.teams == match.game.teams
