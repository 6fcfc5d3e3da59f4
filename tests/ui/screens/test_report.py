"""The report, after a game and from the menu."""

import pytest

from scripts.screens.nameit_states import LIST
from scripts.screens.table_states import next_card
from tests.support.stored import a_player
from voicegame.match.pacing import Phase
from voicegame.session.game_session import Hooks, deal
from voicegame.session.party import Party
from voicegame.storage.records import rounds_of
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.table.screen import TableScreen

MISSED = {"castle", "library"}


@pytest.fixture
def ada():
    return a_player("Ada")


@pytest.fixture
def match(stage, ada):
    """A game of Name It! at its result, in which Ada knew all words but two, and Bo was silent."""
    party = Party()
    party.join(ada)
    party.join(a_player("Bo", "pirate"))
    stage.stack.push(MenuScreen(stage.evening, Hooks()))
    stage.stack.push(TableScreen(deal(stage.evening, "nameit", party, LIST, Hooks(1))))
    return play_out(stage, MISSED)


def play_out(stage, missed=()):
    match = stage.app.screen.match
    while not match.game.over:
        next_card(stage, match)
        if match.game.card in missed:
            match.pass_round()
        else:
            stage.say(match.game.card, "Ada")
    stage.wait_until(lambda: match.phase is Phase.OVER)
    stage.wait(1.2)
    return match


def test_after_a_game_the_words_that_nobody_got_lead_and_can_be_played_alone(stage, match):
    stage.click("Report")
    words = [text for text in stage.texts if text in {item.word for item in LIST.items}]
    assert len(words) == len(LIST.items) and set(words[:2]) == MISSED
    assert stage.shows("Ada 4 right Bo 0 right") and stage.shows("0.9 s")
    stage.click("word library")
    stage.click("word cat")
    stage.click("Play just these")
    game = stage.app.screen.match.game
    assert sorted(game.pile) == ["castle", "cat"] and len(game.choices) == len(LIST.items)
    play_out(stage)
    stage.click("Play again")
    assert sorted(stage.app.screen.match.game.pile) == ["castle", "cat"]


def test_from_the_menu_its_words_are_played_whatever_deck_is_in_use(stage, match):
    stage.click("Leave the table")
    stage.click("Reports")
    assert stage.shows("Name It! Week 3") and stage.shows("8 rounds")
    stage.key("return")
    stage.click("Play just these")
    for sign in ("ninja", "wizard"):
        stage.click(f"join {sign}")
    stage.deal_without_warm_up()
    assert set(stage.app.screen.match.game.pile) == MISSED
    assert stage.evening.settings.deck == "farm"


def test_save_says_where_the_file_is_or_why_there_is_none(stage, match, home):
    stage.click("Report")
    (home / "reports").touch()
    stage.click("Save")
    assert stage.shows("Not saved")
    (home / "reports").unlink()
    stage.click("OK")
    stage.click("Save")
    (saved,) = (home / "reports").iterdir()
    assert stage.shows(saved.name) and stage.shows(str(saved.parent))


def test_a_deleted_report_leaves_the_list_and_the_records(stage, match, ada):
    stage.click("Leave the table")
    stage.click("Reports")
    stage.key("return")
    stage.click("Delete")
    stage.click("Delete it")
    assert stage.shows("After a game") and rounds_of(ada.id) == []
