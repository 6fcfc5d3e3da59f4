"""The day's words in the real window, on a moved clock."""

import time
from collections import Counter

from scripts.screens.practice_states import answer
from scripts.screens.today_states import play_today
from tests.support.stored import DAY, NOON, a_player, a_round
from voicegame.storage.records import record_rounds
from voicegame.ui.screens.practice.screen import PracticeScreen

WORDS = ["dog", "horse", "apple", "bread", "house", "window", "yellow", "pencil", "garden"]


def test_a_week_of_practice_brings_words_back_until_the_deck_is_known(stage, tmp_path, monkeypatch):
    deck = tmp_path / "Week one.txt"
    deck.write_text("\n".join(WORDS))
    stage.evening.change_settings(deck=str(deck))
    seen, week = Counter(), []

    def knows(word):
        seen[word] += 1
        return word != "garden" or seen[word] > 1

    for day in range(7):
        monkeypatch.setattr(time, "time", lambda day=day: NOON + day * DAY + sum(seen.values()))
        stage.stack.push(PracticeScreen(stage.evening, seed=day))
        stage.frame()
        is_due = not stage.shows("Done for today")
        words = play_today(stage, knows)
        week.append(sorted(words) if is_due else [])
        assert stage.shows("Done for today!") and stage.shows(f"{day + 1} day")
        assert day > 1 or stage.shows("0 of 9 known")
        stage.click("Done")
        assert stage.shows("Done for today")
        stage.stack.quit()
    assert week[:3] == [sorted([*WORDS, "garden"]), ["garden"], sorted(WORDS[:-1])]
    assert {word for words in week[3:] for word in words} <= {"garden"}
    stage.stack.push(PracticeScreen(stage.evening))
    stage.frame()
    assert stage.shows("9 of 9 known") and stage.shows("7 days in a row")


def test_practice_opens_on_today_with_the_words_that_stored_rounds_left_due(stage):
    ada = a_player()
    yesterday = time.time() - DAY
    record_rounds([a_round(ada, card="pig", right=False, at=yesterday), a_round(ada, at=yesterday)])
    stage.evening.change_settings(practice_player=ada.id)
    stage.stack.push(PracticeScreen(stage.evening))
    stage.frame()
    assert stage.shows("1 word due, and 47 new") and stage.shows("1 day in a row")
    stage.key("return", "space")
    answer(stage)
    assert stage.shows("“Pig!” Right")
