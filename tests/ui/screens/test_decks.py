"""A teacher at the window: getting a deck in, mending it, and learning with it."""

import shutil
import threading
from pathlib import Path

import numpy as np
import pygame
import pytest

from scripts.screens.deck_states import CLUES, OPPOSITES, drop, paste
from scripts.screens.practice_states import answer, drill_on, next_card
from tests.support.decks import write_deck, write_photo
from tests.support.evenings import last_saved
from voicegame.audio.blocks import RATE
from voicegame.decks import album, photos
from voicegame.decks.clips import load_clip
from voicegame.errors import UserError
from voicegame.match.pacing import Phase
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, deal
from voicegame.session.narration import name_aloud
from voicegame.session.party import Party
from voicegame.storage.profiles import list_profiles
from voicegame.storage.records import rounds_of
from voicegame.storage.settings import Settings, load_settings
from voicegame.storage.takes import count_takes
from voicegame.ui.drawing import cards
from voicegame.ui.screens.decks import with_deck
from voicegame.ui.screens.gallery import GalleryScreen
from voicegame.ui.screens.practice.screen import PracticeScreen
from voicegame.ui.screens.table.screen import TableScreen

WORDS = ["pencil", "ruler", "T-shirt", "ice cream", "café", "7", "Monday", "window", "teacher"]


@pytest.fixture(autouse=True)
def practice(stage, speech_model):
    stage.ears.model = speech_model
    stage.stack.push(PracticeScreen(stage.evening, seed=1))
    stage.frame()


@pytest.fixture
def spoken(stage, monkeypatch):
    """The words that the speakers really say."""
    said, say = [], stage.evening.sounds.say

    def note(word):
        seconds = say(word)
        said.extend([word] * bool(seconds))
        return seconds

    monkeypatch.setattr(stage.evening.sounds, "say", note)
    return said


def preview(stage, words):
    paste(stage, "\n".join(words))
    stage.click("Make the cards")


def open_card(stage, key):
    stage.click("Cards")
    stage.click(f"card {key}")


def use(stage):
    stage.click("Use this deck")
    stage.frame()
    return stage.evening.deck()


def with_clues(stage):
    preview(stage, [f"{word}\t{clue}" for word, clue in CLUES.items()])
    return use(stage)


def next_launch(stage):
    stage.frame()
    return Evening(stage.ears, load_settings())


def listened_for(stage):
    stage.frame()
    words = stage.ears.task.vocabulary.words
    return {word.name: set(filter(stage.ears.model.knows, word.spellings)) for word in words}


def at_the_table(stage, deck):
    party = Party()
    for name in ("Red", "Blue"):
        party.join_as_guest(name, (), ("Red", "Blue"))
    stage.stack.push(TableScreen(deal(stage.evening, "tomate", party, deck, Hooks(1))))
    return stage.app.screen.match


def text_on(stage, face):
    canvas = stage.app.window.canvas()
    face.paint(canvas, pygame.FRect(0, 0, 250, 340))
    return " ".join(text for text, _ in canvas.texts)


def test_a_pasted_list_is_played_and_listened_for_as_it_is_said(stage, spoken):
    preview(stage, WORDS)
    deck = use(stage)
    assert sorted(item.written for item in deck.items) == sorted(WORDS)
    assert text_on(stage, cards.yard_card(deck, "t-shirt")) == "T-shirt"
    stage.click("Alles Tomate!")
    heard = listened_for(stage)
    assert "t shirt" in heard["t-shirt"] and "cafe" in heard["café"] and "seven" in heard["7"]
    stage.wait(4)
    assert spoken == list(drill_on(stage).game.hidden)


def test_every_deck_stays_on_the_shelf_until_it_is_forgotten(stage, tmp_path):
    drop(stage, write_deck(tmp_path))
    use(stage)
    preview(stage, WORDS)
    pasted = use(stage)
    later = next_launch(stage)
    names = ["Farm", "Holiday", "Pencil, ruler, T-shirt…", "Deck"]
    assert list(map(later.shelf.name, later.shelf.sources)) == names and later.deck() == pasted
    stage.click("Decks")
    stage.click(f"deck {later.settings.deck}")
    stage.click("Forget")
    stage.click("Forget it")
    later = next_launch(stage)
    assert (len(later.shelf.sources), later.deck().name) == (3, "farm")


def test_a_file_is_opened_by_keys_from_the_folder_of_the_last(stage, tmp_path):
    drop(stage, write_deck(tmp_path))
    stage.key("escape")
    (tmp_path / "week 2").mkdir()
    (tmp_path / "week 2" / "words.txt").write_text("\n".join(WORDS), encoding="utf-8")
    stage.click("Decks")
    stage.click("Open a file")
    stage.key("right", "return", "return")
    assert use(stage).name == "words"


def test_a_weak_guess_is_named_and_one_click_swaps_words_and_clues(stage, tmp_path):
    text = (OPPOSITES + ", up down").replace(", ", "\n").replace(" ", "\t")
    (tmp_path / "pairs.txt").write_text(text)
    drop(stage, tmp_path / "pairs.txt")
    assert stage.shows("could be in column A ('big') or B ('small')")
    stage.click("column A clue")
    assert not stage.shows("could be in column")
    use(stage)
    assert ("cold", "hot") in [(item.word, item.clue) for item in next_launch(stage).deck().items]


def test_a_weak_guess_that_was_used_as_shown_is_not_asked_again(stage, tmp_path, speech_model):
    path = tmp_path / "pairs.txt"
    path.write_text((OPPOSITES + ", up down").replace(", ", "\n").replace(" ", "\t"))
    with pytest.raises(UserError, match="could be in column"):
        with_deck(Settings(), str(path), speech_model)
    drop(stage, path)
    stage.click("Use it as shown")
    assert ("hot", "cold") in [(item.word, item.clue) for item in next_launch(stage).deck().items]
    assert with_deck(Settings(), str(path), speech_model).deck == str(path.resolve())


def test_one_click_changes_a_row_and_outlasts_an_edit_of_the_file(stage, tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("\n".join(["bits", *WORDS[:4], "bobs", *WORDS[4:], "end"]), encoding="utf-8")
    drop(stage, path)
    for name in ("row 1 topic", "row 6 topic", "Page 1", "row 12 skipped"):
        stage.click(name)
    stage.click("Notes")
    assert stage.shows("Row 12: 'end' is skipped")
    use(stage)
    path.write_text("bits\nglobe\nmap\n" + path.read_text("utf-8")[5:], encoding="utf-8")
    deck = next_launch(stage).deck()
    assert sorted(item.written for item in deck.items) == sorted([*WORDS, "globe", "map"])
    assert {topic.name.split()[0] for topic in deck.topics} == {"Bits", "Bobs"}


def test_one_click_changes_the_separator_and_a_row_opens_its_card(stage):
    preview(stage, [f"{n + 20} is {n} more than twenty" for n in range(9)])
    stage.click("split space")
    stage.click("column A word")
    stage.click("column B clue")
    stage.click("row 2 cells")
    assert stage.shows("Change this card") and stage.shows("is 1 more than twenty")
    stage.click("Done")
    assert sorted(item.word for item in use(stage).items) == [str(n + 20) for n in range(9)]


def test_a_separator_that_cannot_read_the_list_can_be_taken_back(stage):
    preview(stage, [*WORDS, '"globe'])
    stage.click("split comma")
    assert stage.shows("never closed")
    stage.click("Let the game guess")
    assert len(use(stage).items) == 10


def test_another_sheet_of_a_workbook_is_chosen(stage):
    drop(stage, Path(__file__).parents[2] / "decks" / "saved_by" / "xlsxwriter-two-weeks.xlsx")
    before = stage.app.screen.editor.look.sheet.name
    assert stage.shows("is not read")
    stage.click("Sheet 1")
    editor = stage.app.screen.editor
    assert editor.entry.sheet == editor.look.sheet.name != before and not editor.is_unclear


def test_a_list_that_is_not_english_gets_one_sentence_and_no_stand_ins(stage):
    preview(stage, ["Hund, Katze, Pferd, Brot, Käse, Apfel, Fenster, Tisch, Küche, Garten"])
    editor = stage.app.screen.editor
    assert stage.shows("The game hears English") and len(editor.problems) == 1
    assert not any(card.item.sounds_like for card in editor.cards)
    with pytest.raises(LookupError):
        stage.click("Use this deck")


def test_a_long_list_is_played_a_part_at_a_time(stage):
    preview(stage, map(str, range(60)))
    stage.click("Too long: play 1")
    assert {int(item.word) for item in use(stage).items} == set(range(30, 60))


def test_a_short_list_is_made_up_in_the_window(stage):
    preview(stage, WORDS[:8])
    assert stage.shows("Needs 1 more word")
    stage.click("Add a word")
    stage.type("globee")
    stage.key("backspace", "return", "return")
    assert "globe" in [item.word for item in use(stage).items]


def test_cards_are_mended_and_left_out_and_her_file_stays_as_it_is(stage, tmp_path):
    path = write_deck(tmp_path, "Sky,girafe", "Sky,moon,,gone.png", "Sky,dog", "Sky,star")
    written = path.read_bytes()
    drop(stage, path)
    stage.click("Cards")
    assert all(map(stage.shows, ("Unknown word", "No picture", "Duplicate", "Trouble on 3")))
    for card, button in (("1 girafe", "I meant “giraffe”"), ("2 dog", "Leave it out")):
        open_card(stage, card)
        stage.click(button)
        stage.click("Done")
    open_card(stage, "1 moon")
    drop(stage, write_photo(tmp_path.parent / "elsewhere.png"))
    stage.click("Done")
    assert not stage.shows("Trouble on")
    use(stage)
    assert path.read_bytes() == written
    path.write_bytes(written.replace(b"Sky,sun", b"Sky,comet\nSky,sun"))
    giraffe, moon, _ = next_launch(stage).deck().items[-3:]
    assert (giraffe.word, Path(moon.picture).name) == ("giraffe", "elsewhere.png")


def test_an_unknown_word_does_not_block_the_deck_and_can_be_tried_aloud(stage):
    preview(stage, [*WORDS[1:], "numbat", "луна"])
    open_card(stage, "1 numbat")
    assert stage.shows("It will listen for “numb bat”")
    stage.click("Try it aloud")
    assert "numb bat" in listened_for(stage)["numbat"]
    stage.click("Hear it")
    stage.say("numbat")
    assert not stage.shows("I heard")  # that was the game's own voice
    stage.wait(1)
    stage.say("ruler")
    assert stage.shows("I heard “ruler”")
    stage.say("numbat")
    assert stage.shows("I heard it!")
    stage.click("Done")
    items = {item.word: item for item in use(stage).items}
    assert items["numbat"].sounds_like == "numb bat" and "луна" not in items
    assert not any("trouble" in message for message in stage.evening.messages)


def test_a_deck_edited_since_it_was_opened_is_checked(stage, tmp_path):
    drop(stage, write_deck(tmp_path))
    use(stage)
    write_deck(tmp_path, "Sky,toadstool")
    stage.click("Learn the words")
    assert "toad stool" in listened_for(stage)["toadstool"]
    assert "“toadstool” (unknown word)" in stage.evening.messages[-1]


def test_a_deck_dropped_while_the_model_loads_is_checked_when_it_arrives(stage, tmp_path):
    model, stage.ears.model = stage.ears.model, None
    drop(stage, write_deck(tmp_path, "Sky,toadstool"))
    assert not stage.shows("Unknown word")
    use(stage)
    stage.click("Alles Tomate!")
    stage.ears.model = model
    assert "toad stool" in listened_for(stage)["toadstool"]
    assert "“toadstool” (unknown word)" in stage.evening.messages[-1]


def test_no_frame_waits_for_a_photo_and_it_is_drawn_when_it_is_there(stage, tmp_path, monkeypatch):
    decode, go_on, threads = photos.decode, threading.Event(), set()

    def slowly(path):
        threads.add(threading.current_thread())
        go_on.wait(10)
        return decode(path)

    def pure_blue():
        stage.frame()
        pixels = pygame.surfarray.array3d(stage.app.window.surface)
        return (abs(pixels - np.array([0, 0, 255])) < 9).all(2).sum()

    album.wait()
    monkeypatch.setattr(photos, "decode", slowly)
    write_photo(tmp_path / "moon.png")
    stage.evening.change_settings(deck=str(write_deck(tmp_path, "Pets,moon,,moon.png")))
    stage.stack.push(GalleryScreen(stage.evening))
    assert pure_blue() == 0
    go_on.set()
    album.wait()
    assert pure_blue() > 0 and threading.main_thread() not in threads


def test_her_own_take_is_said_until_she_deletes_it(stage, monkeypatch):
    voice, quiet = load_clip("john", "horse"), np.zeros(RATE, np.float32)
    synthetic = name_aloud("monday", RATE)
    preview(stage, WORDS)
    open_card(stage, "1 Monday")
    for sound, result in ((quiet, "I heard nothing"), (np.r_[quiet, voice / 5, quiet], "Recorded")):
        assert count_takes() == 0
        monkeypatch.setattr(stage.ears, "recent", lambda *_, sound=sound: sound)
        stage.click("Record my voice")
        stage.wait(3.5)
        assert stage.shows(result)
    take = name_aloud("monday", RATE)
    assert len(take) < len(voice) + 0.3 * RATE
    match = np.correlate(take, voice).max() / np.linalg.norm(take) / np.linalg.norm(voice)
    assert match > 0.95
    stage.click("Delete my recording")
    assert count_takes() == 0
    assert len(name_aloud("monday", RATE)) == pytest.approx(len(synthetic), rel=0.2)


def test_stored_decks_and_takes_of_version_1_open_and_all_takes_can_be_deleted(stage, home):
    shutil.copytree(
        Path(__file__).parents[2] / "decks" / "stored_1", home / "data", dirs_exist_ok=True
    )
    stage.evening.change_settings(deck="pasted:0123456789ab")
    items = {item.word: item for item in next_launch(stage).deck().items}
    assert len(items) == 9 and items["quokka"].sounds_like == "kwok a" and items["pencil"].secret
    assert name_aloud("quokka", RATE) == pytest.approx([0, 0.5, -0.5, 0.25], abs=0.001)
    stage.click("Decks")
    stage.click("Delete my 1 recording")
    stage.click("Delete")
    assert not list((home / "data" / "takes").glob("*.json*"))


def test_a_drill_keeps_the_word_back_until_the_verdict(stage, spoken):
    deck = with_clues(stage)
    assert text_on(stage, cards.yard_card(deck, "dog")) == "der Hund ?"
    assert text_on(stage, cards.yard_card(deck, "dog", answer=True)) == "der Hund dog"
    assert text_on(stage, cards.choice_card(deck, "dog")) == "dog"
    stage.click("Alles Tomate!")
    stage.wait(5)
    stage.key("space")
    game = next_card(stage).game
    answer(stage, right=False)
    assert stage.shows(f"It was: {game.answers[0]}")
    next_card(stage)
    assert spoken == list(game.answers)


def test_a_table_keeps_the_word_back_until_the_verdict_and_resumes(stage, spoken):
    match = at_the_table(stage, with_clues(stage))
    stage.wait(6)
    stage.key("space")
    stage.wait_until(lambda: match.phase is Phase.OPEN)
    game = match.game
    assert not set(spoken) & set(CLUES)
    stage.say(game.answers[0], "Red")
    stage.wait_until(lambda: stage.shows(f"Remember: {CLUES[game.card][:20]}"))
    stage.wait_until(lambda: match.phase is Phase.OPEN)
    assert [word for word in spoken if word in CLUES] == list(game.answers)
    assert last_saved().snapshot.game.deck == game.deck


def test_a_built_in_deck_can_show_its_pictures_alone(stage):
    stage.click("Decks")
    stage.click("deck farm")
    stage.click("Cards show 1")
    assert text_on(stage, cards.yard_card(use(stage), "horse")) == "?"


def test_after_a_drill_just_the_missed_words_are_played_for_no_level(stage):
    with_clues(stage)
    stage.click("Alles Tomate!")
    stage.key("space")
    drill = drill_on(stage)
    while drill.phase is not Phase.OVER:
        answer(stage, right=len(drill.attempts) == 1)
    missed = {attempt.card for attempt in drill.attempts if not attempt.right}
    stage.click("Words to practise")
    assert sum(text.startswith("Missed") for text in stage.texts) == len(missed) > 2
    stage.click("Play just these")
    assert {item.word for item in drill_on(stage).game.deck.items} == missed
    stage.key("space")
    while drill_on(stage).phase is not Phase.OVER:
        answer(stage)
    stage.frame()
    assert stage.shows("Well done!")
    modes = [played.mode for played in rounds_of(list_profiles()[0].id)]
    assert modes == ["drill"] * len(drill.attempts) + ["review"] * len(drill_on(stage).attempts)


@pytest.mark.parametrize("misses", [1, 3])
def test_after_a_game_just_the_missed_words_are_played(stage, spoken, misses):
    match, missed = at_the_table(stage, with_clues(stage)), set()
    stage.key("space")
    while not match.game.over:
        stage.wait_until(lambda: match.phase is Phase.OPEN)
        right = match.game.answers[0]
        if len(missed) < misses:
            missed.add(right)
            stage.say(next(word for word in match.game.choices if word != right), "Blue")
        stage.say(right, "Red")
    stage.wait_until(lambda: match.phase is Phase.OVER)
    stage.wait(1.5)
    stage.click("Report")
    stage.click("Play just these")
    if misses > 2:
        assert {item.word for item in stage.app.screen.match.game.deck.items} == missed
        return
    spoken.clear()
    stage.wait(2)
    assert stage.shows("Shout the word!") and not spoken
    stage.say(*missed)
    stage.wait(2)
    assert stage.shows("1 of 1 words") and spoken == list(missed)


def test_the_command_line_plays_a_deck_with_an_unknown_word_but_no_faulty_file(
    speech_model, tmp_path, capsys
):
    path = write_deck(tmp_path, "Sky,toadstool")
    assert with_deck(Settings(), str(path), speech_model).deck == str(path.resolve())
    assert "Listening for 'toad stool'" in capsys.readouterr().err
    with pytest.raises(UserError, match="duplicate of row 2"):
        with_deck(Settings(), str(write_deck(tmp_path, "Sky,dog")), speech_model)


def test_typed_lines_and_the_clipboard_make_one_list(stage, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "\r\n".join(WORDS[2:]))
    stage.click("Decks")
    stage.click("Paste a list")
    assert stage.shows("Monday")
    stage.click("Clear")
    for word in WORDS[:2]:
        stage.type(word)
        stage.key("return")
    stage.key("left ctrl", "v")
    stage.click("Make the cards")
    assert sorted(item.written for item in use(stage).items) == sorted(WORDS)
