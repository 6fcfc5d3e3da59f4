"""The day's words in the real window, on a moved clock."""

import time
from collections import Counter

from scripts.screens.practice_states import answer, next_card
from scripts.screens.today_states import play_today
from tests.support.stored import DAY, NOON, a_player, a_round
from voicegame.decks.reading import load_deck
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
        assert not stage.shows("Done for today")
        is_due = not stage.shows("Nothing is due")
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
    assert stage.shows("9 of 9 known Week one") and stage.shows("7 days in a row")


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


def test_a_word_comes_back_from_a_part_of_the_list_that_is_not_in_use(stage, tmp_path):
    words = [item.word for name in ("farm", "holiday") for item in load_deck(name).items]
    words = list(dict.fromkeys(words))[:70]
    deck = tmp_path / "Long.txt"
    deck.write_text("\n".join(words))
    ada = a_player()
    record_rounds([a_round(ada, card=words[-1], right=False, deck="Long")])
    stage.evening.change_settings(practice_player=ada.id, deck=str(deck))
    assert words[-1] not in [item.word for item in stage.evening.deck().items]
    stage.stack.push(PracticeScreen(stage.evening))
    stage.frame()
    assert stage.shows("1 word due, and 48 new") and stage.shows("0 of 70 known")
    stage.key("return", "space")
    assert next_card(stage).game.puzzle == words[-1]
    assert words[-1] in [word.name for word in stage.app.screen.vocabulary.words]


def test_a_window_that_was_left_open_overnight_offers_the_new_day(stage, monkeypatch):
    ada = a_player()
    monkeypatch.setattr(time, "time", lambda: NOON)
    record_rounds(a_round(ada, card=item.word) for item in load_deck("farm").items)
    stage.evening.change_settings(practice_player=ada.id)
    stage.stack.push(PracticeScreen(stage.evening))
    stage.frame()
    assert stage.shows("Done for today")
    monkeypatch.setattr(time, "time", lambda: NOON + 2 * DAY)
    stage.frame()
    assert stage.shows("49 words due") and stage.shows("0 days in a row")
