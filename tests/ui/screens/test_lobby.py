"""From the menu to the first card."""

from dataclasses import replace

import pygame
import pytest

from scripts.screens.menu_states import LIVELY, SHY, pop_balloons
from scripts.screens.table_states import next_card, wrong_word
from voicegame.decks.reading import load_deck
from voicegame.games.modes import Mode
from voicegame.match.pacing import Phase
from voicegame.match.seats import Seat
from voicegame.match.warm_up import CALLS, REFRESHER_CALLS
from voicegame.match.words import SIGNS
from voicegame.rules.tomate import Tomate
from voicegame.session.game_session import Hooks
from voicegame.session.party import Party
from voicegame.storage.profiles import list_profiles
from voicegame.storage.settings import Settings, load_settings
from voicegame.ui.screens.lobby import screen as lobby
from voicegame.ui.screens.lobby import warm_up
from voicegame.ui.screens.lobby.choices import ways_to_play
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


def join_after_a_restart(stage):
    stage.frame()
    stage.evening.party = Party()
    return join(stage, game="Alles Tomate!")


def warm_up_next_player(stage, calls=CALLS):
    pop_balloons(stage, LIVELY[:calls])


def until_the_deal(stage):
    stage.wait_until(lambda: hasattr(stage.app.screen, "match"))
    return stage.app.screen.match


def back_to_the_menu(stage):
    stage.key("escape")
    stage.click("Leave for now")
    stage.key("escape")


def play_once_and_return(stage):
    join(stage, "rocket", "ninja")
    stage.click("Play")
    warm_up_next_player(stage)
    warm_up_next_player(stage)
    match = until_the_deal(stage)
    back_to_the_menu(stage)
    return match


def test_new_players_warm_up_once_and_then_start_with_two_clicks(stage):
    assert play_once_and_return(stage).game.playing == ("Rocket", "Ninja")
    assert [len(profile.voice) for profile in list_profiles()] == [CALLS, CALLS]
    stage.click("Alles Tomate!")
    stage.click("Play")
    assert stage.app.screen.match.game.playing == ("Rocket", "Ninja")
    assert [len(samples) for samples in stage.ears.taught.values()] == [CALLS, CALLS]


def test_another_microphone_asks_for_only_a_few_fresh_calls(stage, monkeypatch):
    play_once_and_return(stage)
    monkeypatch.setattr(type(stage.ears), "device", "Karaoke")
    monkeypatch.setattr(warm_up, "still_fits", lambda stored, fresh: True)
    stage.click("Check Out!")
    stage.click("Play")
    warm_up_next_player(stage, REFRESHER_CALLS)
    warm_up_next_player(stage, REFRESHER_CALLS)
    assert until_the_deal(stage).phase is Phase.STUDY
    stored = [(len(each.voice), each.device) for each in list_profiles()]
    assert stored == [(CALLS + REFRESHER_CALLS, "Karaoke")] * 2


def test_one_profile_cannot_sit_at_the_table_twice(stage):
    play_once_and_return(stage)
    party = join(stage)
    party.join(list_profiles()[0])
    assert len(party.seats) == 2
    stage.click("add a player")
    assert stage.shows("Everybody who has played before is seated")


def test_a_second_voice_repeats_a_turn_once_and_twins_get_advice_with_no_click(stage, monkeypatch):
    monkeypatch.setattr(warm_up, "second_voice", bool)
    monkeypatch.setattr(lobby, "too_alike", lambda voices: [("Rocket", "Ninja")])
    party = join(stage, "rocket", "ninja")
    stage.click("Play")
    warm_up_next_player(stage)
    assert stage.shows("I heard two voices") and not party.voices["Rocket"]
    for _ in range(3):
        warm_up_next_player(stage)
    assert until_the_deal(stage).phase is Phase.STUDY
    stage.wait_until(lambda: stage.shows("Rocket and Ninja sound alike"))


def test_the_loudest_wins_the_warm_up_and_a_silent_child_holds_nobody_up(stage):
    party = join(stage, "rocket", "ninja", "wizard")
    stage.click("Play")
    pop_balloons(stage, SHY)
    pop_balloons(stage, LIVELY)
    began = stage.ears.time
    stage.wait_until(lambda: stage.shows("I hear nothing"))
    stage.wait_until(lambda: stage.shows("The golden megaphone goes to Ninja!"))
    assert stage.ears.time - began < 9
    assert until_the_deal(stage).game.playing == ("Rocket", "Ninja", "Wizard")
    assert [len(voice) for voice in party.voices.values()] == [CALLS, CALLS, 0]
    assert [party.roster.is_champion(seat.id) for seat in party.seats] == [False, True, False]


def test_the_hosts_voice_is_not_learned_as_a_players(stage):
    join(stage, "rocket", "ninja")
    stage.click("Play")
    stage.wait(1.1)
    assert stage.evening.host.is_speaking
    stage.shout(-20)
    assert stage.app.screen.turn.samples == []


def test_players_join_and_start_by_voice(stage):
    party = join(stage)
    for word in ("ready", "ninja", "ninja", "viking"):
        stage.wait(3)  # the host speaks
        stage.say(word)
    assert [seat.name for seat in party.seats] == ["Ninja", "Viking"]
    stage.say("ready")
    assert stage.shows("Pop the balloons!")


def test_the_sign_that_the_host_suggests_seats_nobody_until_it_is_shouted(stage):
    party = join(stage)
    stage.wait_until(lambda: stage.evening.host.said["free"])
    stage.say("rocket")
    assert party.seats == ()
    stage.wait(1.5)
    stage.say("rocket")
    assert len(party.seats) == 1


def test_a_way_to_play_and_a_little_one_take_a_click_each_and_are_remembered(stage):
    stage.stack.replace(MenuScreen(stage.evening, Hooks()))
    party = join(stage, "rocket", "ninja", game="Alles Tomate!")
    assert stage.app.screen.mode is Mode.QUICK
    assert stage.shows("Quick: about 3.5 min") and not stage.shows("Little one")
    stage.click("Way to play")
    stage.click("little 1")
    stage.deal_without_warm_up()
    match = stage.app.screen.match
    assert (len(match.game.hidden), match.options.round_seconds) == (4, 12)
    assert match.waits == {"Rocket": 4, "Ninja": 0}
    back_to_the_menu(stage)
    assert join_after_a_restart(stage).seats == party.seats
    assert stage.app.screen.mode is Mode.KIDS


@pytest.mark.parametrize("seed", [1, None])
def test_a_seed_and_a_table_of_old_get_the_classic_game(stage, seed):
    stage.evening.change_settings(**{"mode": "quick"} if seed else {"last_table": ("gone",)})
    stage.stack.replace(MenuScreen(stage.evening, Hooks(seed)))
    join(stage, "rocket", "ninja", game="Alles Tomate!")
    stage.deal_without_warm_up()
    game = stage.app.screen.match.game
    assert (len(game.pile), game.discards) == (42, False)
    assert (game == Tomate.deal(game.deck, game.playing, 1)) == bool(seed)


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
    stage.deal_without_warm_up()
    assert stage.app.screen.match.phase is Phase.STUDY


def test_a_gamepad_alone_gets_from_the_menu_to_the_table(stage):
    stage.ears.problem = "No microphone was found."
    for button in (0, 0, 0, 12, 12, 12, 12, 12, 14, 14, 0):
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
    stage.click("More")
    stage.click("Own key")
    stage.key("u", "p")
    stage.type("p")  # the key that was just taken is no part of the name
    stage.click("Wait before calling 1")
    stage.click("Done")
    stage.deal_without_warm_up()
    assert [seat.button for seat in party.seats] == ["p", "q"]
    match = stage.app.screen.match
    assert match.waits["Rocket"] == 0.25
    back_to_the_menu(stage)
    assert join_after_a_restart(stage).seats == party.seats


def test_each_player_claims_a_microphone_by_shouting_into_it(stage):
    stage.ears.source.channels = 2
    party = join(stage, "rocket", "ninja")
    stage.click("More")
    stage.click("Know who called -1")
    stage.key("escape")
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
    stage.click("Learn to play")
    match, answers = stage.app.screen.match, []
    stage.key("space")
    for _ in range(3):
        stage.wait_until(lambda: match.referee)
        for word in [each for each in match.game.choices if each not in match.game.answers][:4]:
            stage.say(word)
            stage.wait(0.7)
        stage.wait(3)  # the coach speaks
        answers.append(match.game.answers[0])
        stage.say(answers[-1])
        assert match.verdict.decision.winners == ("Rocket",) and stage.shows("Rocket wins")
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
    stage.click("Use this deck")
    stage.deal_without_warm_up()
    match = stage.app.screen.match
    assert [topic.name for topic in match.game.deck.topics] == ["Space", "Sea", "Home"]
    assert [seat.sign for seat in match.seats] == ["unicorn", "ninja"]


def test_a_dropped_file_that_is_no_deck_says_why_and_changes_nothing(stage, tmp_path):
    (tmp_path / "notes.csv").write_text("topic,word\nsea,fish\nsea,fish\n")
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "notes.csv")))
    stage.frame()
    assert stage.shows("Needs 8 more words")
    assert stage.evening.settings.deck == "farm"


def test_a_deck_that_has_gone_falls_back_to_the_farm(stage, tmp_path):
    stage.evening.change_settings(deck=str(tmp_path / "gone.csv"))
    join(stage, game="Alles Tomate!")
    assert stage.shows("Using the farm deck")


def test_the_first_start_points_to_the_microphone_check_and_asks_nothing(stage):
    stage.evening.change_settings(microphone_check_offered=False)
    stage.frame()
    assert stage.shows("try Microphone") and stage.shows("Alles Tomate!")


@pytest.mark.parametrize("players", [0, 2, 8])
def test_besides_pictures_and_seats_there_are_at_most_eight_controls(stage, players):
    join(stage, *SIGNS[:players], game="Alles Tomate!")
    stage.click("Teams")
    of_a_player = ("join ", "leave ", "seat ", "little ", "team ", "add a player")
    spots = [spot for spot in stage.app.screen.focus.spots if not spot.name.startswith(of_a_player)]
    assert len(spots) <= 8
    assert [spot.name for spot in spots if spot.default] == ["Play"] * (players > 0)


def test_one_click_makes_even_teams_and_another_moves_a_seat(stage):
    party = join(stage, *SIGNS[:4])
    for spot in ("little 0", "little 2", "Teams"):
        stage.click(spot)
    assert [seat.team for seat in party.seats] == ["Sun", "Sun", "Sea", "Sea"]
    stage.click("add a player")
    stage.click("Add a bot")
    stage.click("team 1")
    stage.deal_without_warm_up()
    sides = stage.app.screen.match.game.sides
    assert sides == (("Rocket", "Viking bot"), ("Pirate", "Ninja", "Wizard"))


def test_a_table_that_plays_together_needs_no_warm_up(stage):
    join(stage, "rocket", "ninja")
    stage.click("Teams")
    stage.click("Play")
    assert stage.app.screen.match.game.together


def test_ways_to_play_that_come_to_the_same_game_are_offered_once():
    farm = load_deck("farm")
    small = replace(farm, topics=tuple(replace(t, items=t.items[:3]) for t in farm.topics[:3]))
    big, little = Seat("Big", "rocket"), Seat("Little", "ninja", little=True)
    two = big, replace(little, little=False)

    def offered(game, seats, deck):
        return list(ways_to_play(game, seats, Settings(), deck)[0])

    assert offered("tomate", two, farm) == offered("checkout", two, farm) == list(Mode)
    assert offered("tomate", two, small) == offered("nameit", two, farm) == ["kids", "classic"]
    assert offered("tomate", (big, little), small) == ["classic"]


@pytest.mark.parametrize(
    ("title", "correction"),
    [("Alles Tomate!", "not_that"), ("Check Out!", "same_"), ("Name It!", "not_that")],
)
def test_the_lessons_corrections_and_hints_are_spoken_and_pictured(
    stage, monkeypatch, title, correction
):
    named = []
    join(stage, game=title)
    stage.click("Learn to play")
    screen = stage.app.screen
    next_card(stage, screen.match)
    monkeypatch.setattr(stage.evening.sounds, "say", lambda word: named.append(word) or 0.4)
    wrong, right = wrong_word(screen.match), screen.match.game.answers[0]
    stage.say(wrong)
    assert any(line.startswith(correction) for line in stage.evening.host.said)
    assert screen.coach.advice.word == wrong and not named
    stage.wait_until(lambda: named)
    assert (stage.evening.host.said["hint"], named) == (1, [right])
    assert screen.coach.advice.word == right
    stage.say(right)  # the speakers' own
    assert screen.match.referee
    stage.wait(0.5)
    stage.say(right)
    assert screen.match.verdict
