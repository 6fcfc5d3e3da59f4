import json
from pathlib import Path

import numpy as np
import pytest
import vosk

from tests.support.decks import EXTRA_ROW, write_deck
from voicegame.audio.blocks import RATE
from voicegame.decks import check
from voicegame.decks.clips import NARRATOR, load_clip
from voicegame.decks.reading import builtin_decks, read_deck
from voicegame.decks.respelling import respellings
from voicegame.decks.sound_alike import sound_alike
from voicegame.match.words import SIGNS


def problems(draft, model):
    return [*check.unknown_words(draft.cards, model.knows), *check.alike_words(draft)]


def with_word(folder, *lines):
    return read_deck(write_deck(folder, *(f"Sky,{line}" for line in lines)))


@pytest.mark.parametrize("name", builtin_decks())
def test_the_model_knows_a_builtin_deck_and_nothing_in_it_sounds_alike(speech_model, name):
    draft = read_deck(name)
    assert problems(draft, speech_model) == []
    names = [name for item in draft.deck().items for name in (item.word, *item.also)]
    assert [(sign, name) for sign in SIGNS for name in names if sound_alike(sign, name)] == []


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("snowglobe", "Try 'snow globe'"),
        ("toadstool", "Try 'toad stool'"),
        ("girafe", "Try 'giraffe'"),
        ("big elefant", "Try 'big elephant'"),
        ("dinosour", "Try 'dinosaur'"),
        ("numbat", "write 'numb bat' under 'sounds like'"),
        ("xqzzyk", "Check the spelling"),
    ],
)
def test_an_unknown_word_gets_its_row_and_a_suggestion(speech_model, tmp_path, word, advice):
    [problem] = problems(with_word(tmp_path, word), speech_model)
    assert (problem.row, problem.warning) == (EXTRA_ROW, False)
    assert advice in problem.message


@pytest.mark.parametrize(
    "word",
    ["T-shirt", "jalapeño", "t-rex", "7", "Mr.", "U.S.A.", "o'clock", "giraffe's", "merry-go-round",
     "1066", "3/4", "21st", "-2.5", '"1,000"', "R2-D2", "fish & chips", "(to) run", "How are you?"],
)  # fmt: skip
def test_a_spelling_is_kept_and_is_no_error(speech_model, tmp_path, word):
    draft = with_word(tmp_path, word)
    assert [*draft.problems, *check.unknown_words(draft.cards, speech_model.knows)] == []
    assert draft.deck().items[-1].written == word.strip('"')


def test_other_names_are_checked_against_other_cards_only(speech_model, tmp_path):
    draft = with_word(tmp_path, "pear,pears|xqzzyk", "couple,pair")
    unknown, alike = problems(draft, speech_model)
    assert str(unknown).startswith(f"row {EXTRA_ROW}: the speech model does not know 'xqzzyk'")
    assert alike.warning
    assert str(alike).startswith(
        f"row {EXTRA_ROW + 1}: 'pair' sounds like 'pear' in row {EXTRA_ROW}"
    )


def test_a_word_like_a_command_is_warned_of(speech_model, tmp_path):
    [problem] = problems(with_word(tmp_path, "teddy"), speech_model)
    assert problem.warning
    assert "command 'ready'" in problem.message


def test_a_stand_in_is_never_another_cards_word_and_may_be_lacking(speech_model, tmp_path):
    draft = with_word(tmp_path, "giraffe", "girafe", "toadstool", "луна")
    found = check.stand_ins(draft.cards, speech_model.knows)
    assert found.pop("girafe") != "giraffe"
    assert found == {"toadstool": "toad stool", "луна": ""}


def test_a_column_says_what_to_listen_for(speech_model, tmp_path):
    path = Path(write_deck(tmp_path, "Sky,quokka,,,kwok a"))
    path.write_text(path.read_text("utf-8").replace("picture", "picture,Sounds like"), "utf-8")
    assert problems(read_deck(path), speech_model) == []


def test_a_spoken_word_is_heard_by_its_stand_in(speech_model):
    """The model is made to lack words that there are clips of."""
    words = ["rooster", "scarecrow", "tractor", "wheelbarrow", "pumpkin", "windmill", "silo"]

    def knows(word):
        return word not in words and speech_model.knows(word)

    stand_ins = [respellings(word, knows)[0] for word in words]

    def heard(word):
        samples = np.pad(load_clip(NARRATOR, word), RATE // 5)
        samples += np.random.default_rng(0).normal(0, 0.001, len(samples))
        grammar = json.dumps([*stand_ins, *SIGNS, "[unk]"])
        recogniser = vosk.KaldiRecognizer(speech_model.vosk, RATE, grammar)
        recogniser.AcceptWaveform((samples * 32767).astype(np.int16).tobytes())
        return json.loads(recogniser.FinalResult())["text"]

    assert [heard(word) for word in words] == stand_ins


@pytest.mark.parametrize(
    "pair",
    ["flower/flour", "knight/night", "bear/pear", "mouse/house", "cat/cats", "tomato/potato",
     "ice cream/i scream", "tasse/tasze", "8/ate"],
)  # fmt: skip
def test_words_that_sound_alike(pair):
    first, second = pair.split("/")
    assert sound_alike(first, second) and sound_alike(second, first)


@pytest.mark.parametrize("pair", ["dough/cough", "cat/dog", "horse/rooster", "луна/солнце", "1/7"])
def test_words_that_do_not_sound_alike(pair):
    assert not sound_alike(*pair.split("/"))
