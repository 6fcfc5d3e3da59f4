from dataclasses import replace

import pytest

from tests.support.tables import NAMES, checkout, wrong_words
from voicegame.rules.actions import End, IllegalAction, Nobody, Pardon, Remove, Win, Wrong
from voicegame.rules.checkout import AISLES, CHECK_OUT, Checkout
from voicegame.rules.deck import COLOURS, Grocery
from voicegame.rules.game import leaders, ranking


def won_by(game, *players):
    return game.apply(Win(players, game.answers[0]))[0]


def miss(game, player, times=1):
    for word in wrong_words(game)[:times]:
        game, _ = game.apply(Wrong(player, word))
    return game


def stuck(game):
    """The same game with a card that fits nowhere."""
    aisles = tuple((Grocery(colour, "eggs"),) for colour in COLOURS[:6])
    return replace(game, aisles=aisles, card=Grocery(COLOURS[6], "eggs"))


@pytest.mark.parametrize("seed", range(30))
def test_the_hub_is_all_different_and_no_dealt_card_clashes(seed):
    game = Checkout.deal(NAMES[:4], seed)
    printed = [aisle[0] for aisle in game.aisles]
    assert len({card.colour for card in printed}) == len({card.thing for card in printed}) == 6
    assert all(a.colour != b.colour and a.thing != b.thing for a, b in game.aisles)


@pytest.mark.parametrize(
    ("players", "cards"), [(2, 13), (3, 9), (4, 7), (5, 6), (6, 5), (7, 4), (8, 4)]
)
def test_each_player_gets_a_stack_and_three_coins(players, cards):
    game = checkout(players)
    assert [(len(each.stack), each.coins) for each in game.shoppers] == [(cards, 3)] * players
    assert len(game.pile) == 49 - 12 - cards * players - 1
    assert game.revealer is None


def test_an_aisle_fits_if_it_has_neither_the_colour_nor_the_object_printed_or_laid():
    bagel, eggs, candy = (
        Grocery("green", "bagel"),
        Grocery("orange", "eggs"),
        Grocery("red", "candy"),
    )
    aisles = ((bagel,), (eggs,), (candy,), (eggs, bagel), (eggs, candy), (Grocery("red", "milk"),))
    assert replace(checkout(), aisles=aisles, card=Grocery("green", "candy")).answers == (
        "two",
        "six",
    )


def test_the_winner_lays_the_card_in_the_aisle_called_and_turns_over_their_own():
    game = checkout()
    aisle = game.answers[1]
    after, _ = game.apply(Win(("Blue",), aisle))
    assert after.aisles[AISLES.index(aisle)] == (*game.aisles[AISLES.index(aisle)], game.card)
    assert (after.card, *after.shopper("Blue").stack) == game.shopper("Blue").stack
    assert after.open_to == NAMES[:3]


def test_a_wrong_aisle_costs_a_coin_and_its_caller_may_call_again():
    game = miss(checkout(), "Red")
    assert game.shopper("Red").coins == 2
    assert won_by(game, "Red").revealer == "Red"


def test_the_same_wrong_call_costs_one_coin_in_a_round_and_another_in_the_next():
    game = miss(miss(stuck(checkout()), "Red"), "Red")
    assert game.shopper("Red").coins == 2
    assert miss(stuck(game.apply(Nobody())[0]), "Red").shopper("Red").coins == 1


def test_a_false_check_out_costs_a_coin_at_once():
    assert checkout().apply(Wrong("Red", CHECK_OUT))[0].shopper("Red").coins == 2


def test_a_card_that_fits_nowhere_is_checked_out_and_goes_under_the_pile():
    game = stuck(checkout())
    assert game.answers == (CHECK_OUT,)
    after = won_by(game, "Green")
    assert (after.pile, after.aisles) == ((*game.pile, game.card), game.aisles)
    assert after.card == game.shopper("Green").stack[0]


def test_a_player_with_no_coins_is_out_and_their_stack_goes_under_the_pile():
    game = checkout()
    after = miss(game, "Red", 3)
    assert after.open_to == ("Blue", "Green")
    assert after.pile == game.pile + game.shopper("Red").stack
    assert not after.over
    with pytest.raises(IllegalAction):
        won_by(after, "Red")


@pytest.mark.parametrize("game", [checkout(), stuck(checkout())])
def test_after_a_tie_only_the_tied_race_for_the_top_neutral_card(game):
    after = won_by(game, "Red", "Green")
    assert (after.card, after.pile) == (game.pile[0], (*game.pile[1:], game.card))
    assert (after.open_to, after.shoppers) == (("Red", "Green"), game.shoppers)
    assert won_by(after, "Red").open_to == NAMES[:3]


def test_a_tiebreak_can_tie_again():
    assert won_by(won_by(checkout(4), "Red", "Blue", "Gold"), "Gold", "Red").open_to == (
        "Red",
        "Gold",
    )


def test_if_all_the_tied_go_out_the_card_is_open_to_everyone():
    game = stuck(won_by(checkout(4), "Red", "Blue"))
    assert miss(miss(game, "Red", 3), "Blue", 3).open_to == ("Green", "Gold")


def test_a_card_that_nobody_wins_goes_under_the_pile_whose_top_opens_to_everyone():
    game = won_by(checkout(), "Red", "Blue")
    after, _ = game.apply(Nobody())
    assert (after.card, after.pile[-1], after.open_to) == (game.pile[0], game.card, NAMES[:3])


def test_turning_over_the_last_card_wins():
    game = checkout()
    for _ in range(8):
        game = won_by(game, "Blue")
    assert not game.over
    game = won_by(game, "Blue")
    assert (game.over, leaders(game)) == (True, ("Blue",))


def test_the_last_player_with_coins_wins_even_with_the_taller_stack():
    game = miss(stuck(won_by(checkout(2), "Red")), "Red", 3)
    assert (game.over, leaders(game)) == (True, ("Blue",))


def test_a_game_ended_early_goes_by_the_shortest_stack_and_then_the_most_coins():
    game = miss(won_by(won_by(checkout(), "Red"), "Green"), "Red")
    assert ranking(game.apply(End())[0]) == [(1, "Green"), (2, "Red"), (3, "Blue")]


def test_a_refund_brings_back_a_player_who_was_out_even_if_that_ended_the_game():
    game = checkout(2)
    back, _ = miss(game, "Red", 3).apply(Pardon("Red"))
    assert (back.over, back.pile) == (False, game.pile)
    assert (back.shopper("Red").coins, back.shopper("Red").stack) == (1, game.shopper("Red").stack)
    with pytest.raises(IllegalAction):
        game.apply(Pardon("Red"))


def test_in_family_mode_a_player_sits_out_one_round_and_comes_back_with_a_coin():
    game = miss(checkout(2, family=True), "Red", 3)
    assert (game.over, game.open_to) == (False, ("Blue",))
    game = won_by(game, "Blue")
    assert game.open_to == ("Blue",)
    game = won_by(game, "Blue")
    assert game.open_to == ("Red", "Blue")
    assert (game.shopper("Red").coins, len(game.shopper("Red").stack)) == (1, 13)


def test_in_family_mode_no_round_is_dealt_to_an_empty_table():
    game = miss(miss(checkout(2, family=True), "Red", 3), "Blue", 3)
    assert game.apply(Nobody())[0].open_to == ("Red", "Blue")


def test_a_removed_player_gives_up_their_stack_and_is_not_ranked():
    game = checkout()
    after, _ = game.apply(Remove("Blue"))
    assert after.pile == game.pile + game.shopper("Blue").stack
    assert list(after.standings) == ["Red", "Green"]
