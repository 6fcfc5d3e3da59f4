from dataclasses import replace

import pytest

from tests.support.tables import FARM, NAMES, nameit
from voicegame.rules.actions import IllegalAction, Judgement, Nobody, Win, Wrong
from voicegame.rules.deck import Deck, Item, Topic
from voicegame.rules.game import leaders


def deck_of(*items):
    return Deck("list", (Topic("Red", items),))


def after(game, *actions):
    for action in actions:
        game, _ = game.apply(action)
    return game


def test_every_card_of_the_deck_is_dealt_in_an_order_that_the_seed_fixes():
    assert sorted(nameit().pile) == sorted(item.word for item in FARM.items)
    assert nameit(seed=1).pile == nameit(seed=1).pile != nameit(seed=2).pile


def test_a_card_shows_its_word_only_if_it_has_neither_picture_nor_clue():
    deck = deck_of(Item("dog", picture="🐕"), Item("castle", clue="die Burg"), Item("because"))
    assert [item.secret for item in nameit(deck=deck).deck.items] == [True, True, False]


def test_the_first_to_shout_the_word_takes_the_card():
    game = nameit()
    won = after(game, Win(("Blue",), game.card))
    assert (won.hand("Blue").cards, won.pile) == ((game.card,), game.pile[1:])
    with pytest.raises(IllegalAction):
        game.apply(Win(("Blue",), game.pile[1]))


def test_a_tie_counts_for_each_and_takes_no_card_from_the_pile():
    game = nameit()
    tied = after(game, Win(("Red", "Blue"), game.card))
    assert (leaders(tied), tied.pile) == (("Red", "Blue"), game.pile[1:])


def test_any_other_card_locks_its_caller_out_of_that_round_alone():
    game = nameit()
    assert {game.judge(word) for word in game.pile[1:]} == {Judgement.WRONG}
    assert game.judge("hello") is Judgement.NO_CALL
    locked = after(game, Wrong("Red", game.pile[-1]))
    assert locked.open_to == ("Blue", "Green")
    assert after(locked, Nobody()).open_to == NAMES[:3]


def test_a_little_one_has_a_second_try():
    game = nameit(spared=["Red"])
    once = after(game, Wrong("Red", game.pile[1]))
    assert "Red" in once.open_to and "Red" not in after(once, Wrong("Red", game.pile[2])).open_to


def test_a_card_that_nobody_knows_is_taught_and_comes_back_once_a_few_cards_later():
    game = nameit()
    missed, asked = game.card, []
    assert (game.taught(won=False), game.taught(won=True)) == ((missed,), ())
    while not game.over:
        asked.append(game.card)
        game = after(game, Nobody() if game.card == missed else Win(("Red",), game.card))
    assert [n for n, word in enumerate(asked) if word == missed] == [0, 4]
    assert game.score("Red") == len(FARM.items) - 1


def test_the_last_card_comes_back_too():
    game = replace(nameit(), pile=("cow",))
    assert after(game, Nobody()).pile == ("cow",) and after(game, Nobody(), Nobody()).over


def test_a_clue_that_two_cards_share_takes_either_word():
    big, large = Item("big", clue="groß"), Item("large", clue="groß")
    game = nameit(deck=deck_of(big, large, Item("small", clue="klein"), Item("if"), Item("but")))
    game = replace(game, pile=("big", "if"))
    assert (game.answers, game.puzzle) == (("big", "large"), "big")
    game = after(game, Win(("Red",), "large"))
    assert (game.hand("Red").cards, game.answers) == (("big",), ("if",))


def test_the_choices_are_the_same_whichever_of_them_is_asked():
    game = nameit()
    assert game.card in game.choices and len(game.choices) == 7
    assert {replace(game, pile=(word,)).choices for word in game.choices} == {game.choices}


def test_a_stored_game_whose_groups_do_not_hold_its_deck_is_refused():
    game = nameit()
    for groups in (game.groups[1:], (game.pile,)):
        with pytest.raises(ValueError, match="group"):
            replace(game, groups=groups).check(NAMES[:3])
