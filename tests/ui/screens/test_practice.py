"""The practice screens in the real window, driven by key, pad and mouse events."""

import contextlib
import random
import shutil
from pathlib import Path

import pygame
import pytest

from scripts.screens.practice_states import answer, drill_on, next_card, with_a_history
from tests.support.stored import NOON, a_player, a_round
from voicegame.cli.main import main
from voicegame.games.catalogue import GAMES
from voicegame.match.pacing import Phase
from voicegame.match.words import Command
from voicegame.rules.deck import Deck, Item, Topic
from voicegame.storage import background, database, notices
from voicegame.storage.database import database_file
from voicegame.storage.profiles import list_profiles
from voicegame.storage.progress import load_progress
from voicegame.storage.records import Run, record_rounds, record_run, rounds_of
from voicegame.storage.settings import load_settings
from voicegame.ui.boards.scene import BOARD
from voicegame.ui.screens.practice.learn import LearnScreen
from voicegame.ui.screens.practice.screen import PracticeScreen
from voicegame.ui.screens.table.screen import TableScreen
from voicegame.ui.widgets import Ui

LONGEST_BEAT = 1.0
each_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(autouse=True)
def no_earlier_notices():
    notices.take()


def practise(stage, game=None, player=None):
    if player:
        stage.evening.change_settings(practice_player=player.id)
    stage.stack.push(PracticeScreen(stage.evening, game, seed=1))
    stage.frame()
    if game:
        stage.say(Command.READY.value)


def recorded(stage):
    stage.frame()
    (player,) = list_profiles()
    return rounds_of(player.id)


def finish_run(stage, after=2.5):
    while drill_on(stage).phase is not Phase.OVER:
        answer(stage, after=after)
    stage.frame()


@each_game
def test_a_newcomer_needs_no_enrolment_and_sees_time_verdict_and_streak(stage, game):
    practise(stage, game)
    next_card(stage)
    assert stage.ears.time < 10
    answer(stage, after=0.84)
    assert stage.shows("Right, in 0.84 s")
    answer(stage)
    assert stage.shows("2 in a row")
    answer(stage, right=False, after=1.5)
    assert stage.shows("is wrong, after 1.50 s")
    assert [(r.right, round(r.reaction, 2), r.streak) for r in recorded(stage)] == [
        (True, 0.84, 1),
        (True, 1.0, 2),
        (False, 1.5, 0),
    ]


def test_only_the_card_that_was_replaced_is_face_up_after_a_miss(stage):
    def board():
        half = [value / 2 for value in BOARD]  # the window is half the size of the stage
        return pygame.surfarray.array3d(stage.app.window.surface.subsurface(half))

    practise(stage, "tomate")
    answer(stage, right=False)
    drill = drill_on(stage)
    stage.wait_until(lambda: drill.phase is Phase.BEAT)
    turning = board()
    stage.wait(0.4)
    changed_columns = (turning != board()).any(axis=(1, 2)).sum()
    assert 0 < changed_columns < 100  # one card is 75 wide


def test_looking_around_stores_no_player(stage):
    practise(stage, "tomate")
    stage.key("escape")
    stage.click("Leave")
    stage.click("Progress")
    assert list_profiles() == []


def test_one_key_strikes_a_misheard_round_from_the_streak_and_the_records(stage):
    practise(stage, "checkout")
    answer(stage)
    answer(stage, right=False)
    stage.key("u")
    assert stage.shows("struck") and [r.right for r in recorded(stage)] == [True]
    answer(stage)
    assert stage.shows("2 in a row")


def test_a_result_the_progress_screen_and_stats_give_one_accuracy(stage, capsys):
    practise(stage, "tomate")
    next_card(stage)
    stage.say(drill_on(stage).game.answers[0])  # too soon to be an answer
    for right in (True, False, False, True, False):
        answer(stage, right, after=0.5)
    stage.wait_until(lambda: drill_on(stage).phase is Phase.OVER)
    stage.frame()
    figure = next(text for text in stage.texts if text.startswith("2 of "))
    stage.click("Done")
    stage.click("Progress")
    assert main(["stats"]) == 0
    assert figure in stage.texts and figure in capsys.readouterr().out


def test_a_run_that_goes_down_a_level_gets_no_praise(stage, monkeypatch):
    icons = set()
    monkeypatch.setattr(Ui, "icon", lambda ui, name, *place: icons.add(name))
    practise(stage)
    stage.click("tomateLevel 1")
    stage.click("Alles Tomate!")
    stage.key("space")
    answer(stage)
    while drill_on(stage).phase is not Phase.OVER:
        answer(stage, right=False)
    icons.clear()
    stage.frame()
    assert stage.shows("hard one. Try 3 topics") and not stage.shows("best run")
    assert "target" in icons and not icons & {"trophy", "crown", "medal", "party"}


def test_a_run_is_raced_against_the_players_best_and_joins_the_households_table(stage):
    ada, bo = a_player("Ada"), a_player("Bo")
    record_run(Run(ada.id, "tomate", NOON, 3, 2, 3, "farm", 500, ((1.0, 300), (9.0, 500))))
    record_run(Run(bo.id, "tomate", NOON, 5, 3, 5, "farm", 700, ((1.0, 700),)))
    record_run(Run(bo.id, "tomate", NOON + 1, 5, 30, 5, "another deck", 9000))
    practise(stage, player=ada)
    stage.click("Best runs")
    assert stage.texts.index("700") < stage.texts.index("500") and not stage.shows("9,000")
    stage.click("Race")
    stage.key("space")
    answer(stage, after=1.5)
    assert stage.shows("133 behind")
    answer(stage, after=1.5)
    assert stage.shows("44 ahead")
    finish_run(stage, after=6)
    assert stage.shows("The best run in the house")
    points = f"{stage.app.screen.session.score.points:,}"
    assert stage.texts.count(points) == 2 and "500" not in stage.texts


def test_an_old_best_run_stays_apart_from_the_points_and_keeps_its_level(stage, home, capsys):
    shutil.copytree(Path(__file__).parents[2] / "storage/version_1/data", home / "data")
    (zoe,) = list_profiles()
    practise(stage, player=zoe)
    assert stage.shows("4 topics") and not stage.shows("Race your best")
    stage.click("tomateLevel -1")
    stage.click("Alles Tomate!")
    stage.key("space")
    finish_run(stage, after=7)
    stage.click("Done")
    assert stage.shows("Race your best: 330")
    stage.click("Progress")
    assert stage.shows("Old best") and stage.shows("330 9 right")
    assert main(["stats"]) == 0 and "330  9 right" in capsys.readouterr().out


def test_a_lightning_card_burns_out(stage):
    practise(stage)
    stage.click("tomateLevel -1")
    stage.click("Alles Tomate!")
    assert stage.shows("Lightning 5") and stage.shows("1.0 s for each card")
    stage.key("space")
    answer(stage, after=0.8)
    answer(stage, after=1.2)
    assert stage.shows("Too slow")
    assert [(r.level, r.right) for r in recorded(stage)] == [(105, True), (105, False)]


def test_a_good_run_adds_a_topic_by_voice_alone_and_the_level_is_kept(stage):
    practise(stage, "tomate")
    finish_run(stage)
    assert stage.shows("On to 4 topics")
    stage.say(Command.READY.value)
    stage.frame()
    assert len(drill_on(stage).game.hidden) == 4
    stage.stack.quit()
    practise(stage, "tomate")
    assert len(drill_on(stage).game.hidden) == 4


def test_striking_the_last_round_of_a_run_corrects_its_score(stage):
    practise(stage, "tomate")
    finish_run(stage, after=7)
    player = recorded(stage)[0].profile_id
    assert load_progress(player, "tomate").best_at(3).points == 100 + 110 + 120
    stage.key("u")
    assert load_progress(player, "tomate").best_at(3).points == 100 + 110


def test_a_beaten_best_is_announced(stage):
    ada = a_player()
    record_rounds([a_round(ada, reaction=1.2)])
    practise(stage, "tomate", ada)
    for after, announced in [(1.3, False), (0.9, True), (1.0, False)]:
        answer(stage, after=after)
        assert stage.shows("fastest yet") == announced


def test_the_menu_sets_the_level(stage):
    practise(stage)
    stage.click("tomateLevel 1")
    stage.click("Alles Tomate!")
    assert len(drill_on(stage).game.hidden) == 4


@each_game
def test_with_no_microphone_it_is_played_by_key_mouse_and_pad(stage, game):
    stage.ears.problem = "No microphone was found."
    stage.stack.push(PracticeScreen(stage.evening, game, seed=1))
    stage.frame()
    assert stage.shows("No microphone")
    stage.pad(0)

    def right_one():
        position = next_card(stage).game
        stage.wait(0.5)
        return position.answers[0], position.choices.index(position.answers[0])

    stage.key(str(right_one()[1] + 1))
    stage.click(f"choose {right_one()[0]}")
    steps = right_one()[1] - len(drill_on(stage).game.choices) // 2
    for _ in range(abs(steps)):
        stage.pad(14 if steps > 0 else 13)
    stage.pad(0)
    assert [(r.right, round(r.reaction, 1)) for r in recorded(stage)] == [(True, 0.5)] * 3


def test_a_lost_microphone_pauses_the_run_at_no_cost(stage):
    practise(stage, "checkout")
    drill = next_card(stage)
    stage.ears.unplugged = True
    stage.wait(30)
    assert stage.shows("can't hear") and not any("aisle" in text for text in stage.texts)
    stage.ears.unplugged = False
    assert next_card(stage).seconds_left > 60 - 2 * LONGEST_BEAT and not drill.attempts


def test_rounds_that_a_full_disk_refused_are_stored_when_the_run_ends(stage, monkeypatch):
    practise(stage, "checkout")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(database, "write", lambda work: False)
        answer(stage)
        background.flush()
    assert recorded(stage) == []
    finish_run(stage)
    assert len(recorded(stage)) == len(drill_on(stage).attempts)


def test_records_that_cannot_be_written_do_not_stop_the_drill(stage):
    database_file().mkdir(parents=True)
    practise(stage, "checkout")
    answer(stage)
    answer(stage)
    stage.frame()
    assert stage.shows("2 in a row") and stage.shows("Could not")


@pytest.mark.parametrize("bots", [1, 4])
def test_a_game_against_bots_seats_them_at_their_levels(stage, bots):
    practise(stage)
    stage.click("Against bots")
    stage.click("bot 0Level -1")
    for _ in range(bots - 1):
        stage.click("Bots 1")
    stage.click("Start")
    assert isinstance(stage.app.screen, TableScreen)
    assert [seat.bot for seat in stage.app.screen.match.seats] == [None] + ["expert"] * bots


def test_a_game_against_bots_ends_when_the_person_is_out(stage):
    practise(stage)
    stage.click("Against bots")
    stage.click("Game 1")
    stage.click("Bots 1")
    stage.click("Start")
    match = stage.app.screen.match
    stage.key("space")
    while match.people[0] in match.game.playing and not match.game.over:
        stage.wait_until(lambda: match.phase is Phase.OPEN)
        for wrong in [word for word in match.game.choices if word not in match.game.answers][:3]:
            stage.call(wrong)
        stage.wait_until(lambda: match.phase is not Phase.OPEN)
    stage.wait(3)
    assert match.phase is Phase.OVER and len(match.game.playing) == 2


def learning(stage):
    practise(stage)
    stage.click("Learn the words")
    stage.click("Words of 1")
    return stage.app.screen


def wait_for_turn(stage):
    stage.wait_until(lambda: stage.shows("Your turn"))


def test_learning_says_what_was_heard_and_ends_with_the_words_still_to_learn(stage):
    screen = learning(stage)
    wait_for_turn(stage)
    stage.say("six")
    assert stage.shows("I heard “six”") and screen.word == "one"
    stage.shout(-20)
    assert stage.shows("didn't catch")
    stage.say("six")
    for word in ("two", "three", "four", "five", "six", "check out"):
        wait_for_turn(stage)
        stage.say(word)
        assert stage.shows("That's it")
    stage.wait(2)
    assert stage.shows("6 of 7 words")
    stage.click("Try these again")
    assert screen.word == "one" and stage.shows("1 of 1")


def test_learning_takes_a_card_by_its_sound_and_offers_the_deck_once(stage):
    deck = Deck("", (Topic("All", tuple(map(Item, ("night", "knight", "sun")))),))
    screen = LearnScreen(stage.evening, (deck, ["knight"]))
    stage.stack.push(screen)
    wait_for_turn(stage)
    stage.say("night")
    assert screen.understood == {"knight"}
    learning(stage)
    stage.click("Words of 1")
    stage.click("Words of 1")
    assert stage.shows("Check Out!")


def test_the_games_own_voice_does_not_pass_for_the_learners(stage):
    screen = learning(stage)
    stage.wait_until(pygame.mixer.Channel(0).get_busy)
    stage.say("one")
    assert screen.understood == set()


def test_a_name_can_be_typed_and_is_the_one_that_practises_next_time(stage):
    a_player("Bo")
    practise(stage)
    stage.click("Name and picture")
    stage.type("=1+1x")
    stage.key("backspace")
    stage.click("dragon")
    stage.click("Done")
    named, _ = list_profiles()
    assert (named.name, named.sign, load_settings().practice_player) == ("=1+1", "dragon", named.id)


def test_progress_shows_bests_charts_and_the_weakest_cards(stage):
    player = with_a_history("Ada")
    practise(stage, player=player)
    stage.click("Progress")
    progress = load_progress(player.id, "tomate")
    weakest = progress.weakest[0]
    for words in ("Reaction time", "100%", f"{progress.best_at(7).fastest:.2f} s"):
        assert stage.shows(words)
    assert stage.shows(f"{weakest.missed} of {weakest.asked}")


def test_forgetting_asks_first_and_then_leaves_nothing(stage, home):
    ada = a_player("Wilhelmina")
    record_rounds([a_round(ada)])
    stage.evening.change_settings(last_table=(ada.id,))
    practise(stage, player=ada)
    stage.click("Progress")
    stage.click("Forget this player")
    stage.key("return")
    assert list_profiles() == [ada]
    stage.click("Forget this player")
    stage.click("Forget")
    stage.frame()
    assert stage.shows("has been forgotten") and stage.shows("New player")
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert ada.id.encode() not in stored and b"Wilhelmina" not in stored


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720)])
def test_a_wide_name_is_shown_whole(stage, size):
    stage.app.window.resize(size)
    practise(stage, "checkout", a_player("WIMBLEDON WOMBAT"))
    for steps in ([], ["Pause", "Leave"], ["Progress"], ["Forget this player"]):
        for button in steps:
            stage.click(button)
        assert stage.shows("WIMBLEDON WOMBAT")


@pytest.mark.parametrize("seed", range(3))
def test_random_input_never_crashes(stage, seed):
    chance = random.Random(seed)
    keys = ["up", "down", "left", "right", "return", "space", "escape", "u", "n", "1", "4", "7"]
    words = ["four", "horse", "check out", *(command.value for command in Command)]
    visited = set()
    for _ in range(250):
        if not stage.app.stack:
            practise(stage)
        visited.add(type(stage.app.screen))
        spots = [spot.name for spot in stage.app.screen.focus.spots]
        match chance.randrange(4):
            case 0:
                stage.key(chance.choice(keys))
            case 1 if spots:
                with contextlib.suppress(LookupError):
                    stage.click(chance.choice(spots))
            case 2:
                stage.say(chance.choice(words))
            case _:
                stage.wait(chance.uniform(0, 1))
    assert len(visited) > 2
