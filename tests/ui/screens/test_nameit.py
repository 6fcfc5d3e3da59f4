"""Name It! at the window: the cards, the lesson, phones and resuming."""

import pytest

from scripts.screens.deck_states import CLUES, DictionaryModel, drop
from scripts.screens.nameit_states import LIST
from scripts.screens.table_states import next_card, party_named, wrong_word
from tests.support.phones import Client
from voicegame.games.catalogue import GAMES
from voicegame.match.roster import TOGETHER
from voicegame.session.game_session import Hooks, deal
from voicegame.session.party import crowd
from voicegame.storage.profiles import list_profiles
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.phones import use_phones
from voicegame.ui.screens.table.screen import TableScreen
from voicegame.ui.screens.table.tutorial import tutorial


@pytest.fixture(autouse=True)
def menu(stage):
    stage.stack.push(MenuScreen(stage.evening, Hooks(1)))


@pytest.fixture
def match(stage):
    table = TableScreen(deal(stage.evening, "nameit", party_named(["Red", "Blue"]), LIST, Hooks(1)))
    stage.stack.push(table)
    next_card(stage, table.match)
    return table.match


def test_a_word_is_spoken_if_nobody_had_it_in_time(stage, match, monkeypatch):
    spoken, missed = [], match.game.card
    monkeypatch.setattr(stage.evening.sounds, "say", spoken.append)
    assert match.game.deck.hides(missed) and not stage.shows(missed)
    stage.wait_until(lambda: match.verdict)
    assert stage.shows(f"It was: {missed}.")
    next_card(stage, match)
    stage.say(match.game.card, "Red")
    next_card(stage, match)
    assert spoken == [missed]


def test_the_listener_is_told_the_cards_group_and_no_more(stage, match):
    words = stage.app.screen.vocabulary
    in_play = {word.name for word in words.words} - words.unlikely
    assert set(match.game.choices) <= in_play and len(match.game.choices) > 1


def test_the_timer_is_that_of_the_settings(stage, match):
    stage.evening.change_settings(tomate_seconds=0)
    stage.app.screen.enter()
    assert match.options.round_seconds == 0


def test_the_lesson_has_three_cards_and_forgives_a_wrong_word(stage):
    stage.stack.push(tutorial(stage.evening, "nameit", LIST))
    match = stage.app.screen.match
    for _ in range(3):
        next_card(stage, match)
        stage.say(wrong_word(match))
        stage.wait(3)  # the coach speaks
        stage.say(match.game.card)
        assert match.verdict.decision.winners
    stage.wait_until(lambda: stage.shows("comes back once"))


def test_a_phone_answers_by_picking_a_word(stage, match):
    use_phones(stage.stack, stage.evening, stage.app.screen.session.party)
    stage.click("Done")
    phone = Client(stage.evening.phones.url).take_up(match.seat("Blue").sign)
    stage.frame()
    phone.sync({"kind": "way", "way": "keys"})
    stage.say(match.game.card, "Red")
    next_card(stage, match)
    assert [each["word"] for each in phone.view["pad"]["answers"]] == list(match.game.choices)
    phone.sync({"kind": "choose", "word": match.game.card, "at": stage.ears.time})
    stage.wait_until(lambda: match.verdict)
    assert match.verdict.decision.winners == ("Blue",)


def test_a_resumed_game_goes_on_with_its_pile_and_ends_in_one_report(stage, match):
    match.pass_round()
    next_card(stage, match)
    stage.say(match.game.card, "Red")
    left = match.game
    stage.stack.close()
    stage.click("Resume")
    match = stage.app.screen.match
    assert match.game == left
    while not match.game.over:
        next_card(stage, match)
        stage.say(match.game.card, "Blue")
    stage.wait(4)
    stage.click("Report")
    assert stage.shows("Anyone 6 of 7 Blue 5 right Red 1 right")


@pytest.fixture
def week_3(stage, tmp_path):
    stage.ears.model = DictionaryModel()
    path = tmp_path / "week 3.csv"
    path.write_text("word,clue\n" + "".join(f"{w},{c}\n" for w, c in CLUES.items()), "utf-8")
    return path


def test_with_a_deck_of_clues_it_is_the_menus_first_game(stage, week_3):
    stage.frame()
    assert stage.app.screen.focus.current == "Alles Tomate!"
    drop(stage, week_3)
    stage.click("Use this deck")
    titles = [text for text in stage.texts if text in ("Name It!", "Alles Tomate!", "Check Out!")]
    assert titles[0] == stage.app.screen.focus.current == "Name It!"


def test_another_games_lobby_offers_it_when_a_deck_of_clues_is_chosen(stage, week_3):
    stage.click("Alles Tomate!")
    drop(stage, week_3)
    stage.click("Use this deck")
    stage.click("Play Name It!")
    stage.click("Play all together")
    assert stage.app.screen.match.game.key == "nameit"
    assert len(stage.app.screen.match.game.pile) == len(CLUES)


@pytest.mark.parametrize("key", GAMES)
def test_a_class_plays_with_nobody_seated_and_is_resumed_and_reported(stage, key):
    stage.click(GAMES[key].rules.title)
    stage.click("Play all together")
    match = stage.app.screen.match
    next_card(stage, match)
    for word in [each for each in match.game.choices if each not in match.game.answers][:2]:
        stage.say(word)
    stage.say(match.game.answers[0])
    assert stage.shows("Everybody wins the round") and not match.question
    stage.key("escape")
    stage.click("Leave for now")
    stage.key("escape")
    stage.click("Resume")
    match = stage.app.screen.match
    assert (match.round, stage.evening.party.seats, list_profiles()) == (2, (), [])
    match.end()
    stage.wait(2)
    stage.click("Report")
    report = stage.app.screen.report
    assert report.players == () and (report.words[0].wrong, report.words[0].missed) == (2, 0)
    assert stage.shows("2 wrong calls")
    assert report.words[0].seconds == pytest.approx(2.05, abs=0.15)


def test_together_nobody_is_credited_with_a_call_that_may_be_anothers(stage):
    party = party_named(["Red", "Blue"])
    party.roster.make_teams(TOGETHER)
    stage.stack.push(TableScreen(deal(stage.evening, "nameit", party, LIST, Hooks(1))))
    session = stage.app.screen.session
    for caller in (None, None, None, "Blue"):
        next_card(stage, session.match)
        stage.say(session.match.game.card, caller)
        assert not stage.shows("Red") and not stage.shows("in a row")
    next_card(stage, session.match)
    session.match.pass_round()
    stage.frame()
    assert [(one.player, one.result) for one in session.recorder.rounds] == [
        *[("", "right")] * 3,
        ("Blue", "right"),
        ("", "silent"),
    ]
    said = stage.evening.host.said
    assert (said["right"], said["won"], said["streak"]) == (3, 1, 0)


def test_one_key_gives_a_little_one_the_card_that_the_game_did_not_hear(stage, match):
    assert not stage.shows("said it")
    match.mark_little("Blue", True)
    next_card(stage, match)
    assert stage.shows("Blue said it")
    stage.key("y")
    assert match.verdict.decision.winners == ("Blue",)


def test_a_class_is_given_a_card_by_key_and_then_plays_just_its_hard_words(stage):
    stage.stack.push(TableScreen(deal(stage.evening, "nameit", crowd(), LIST, Hooks(1))))
    match = stage.app.screen.match
    next_card(stage, match)
    stage.key("y")
    next_card(stage, match)
    missed = match.game.card
    match.pass_round()
    match.end()
    stage.wait(2)
    stage.click("Report")
    assert stage.shows("Anyone 1 of 2") and stage.app.screen.report.players == ()
    stage.click("Play just these")
    game = stage.app.screen.match.game
    assert game.together and game.pile == (missed,)
