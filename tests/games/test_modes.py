"""The ways to play, and a little one's share."""

import json
from pathlib import Path

import pytest

from scripts.benchmarks.family import USUAL, figures
from tests.support.tables import FARM, checkout, seats_of, tomate
from voicegame.games.catalogue import GAMES
from voicegame.games.modes import Mode
from voicegame.rules.actions import Nobody
from voicegame.storage.settings import Settings

every_game = pytest.mark.parametrize("key", GAMES)
# What the first release dealt to Red, Blue and Green from seed 7.
FIRST_DEALS = json.loads((Path(__file__).parent / "first-deals.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("key", FIRST_DEALS)
def test_a_seed_deals_what_it_always_has(key):
    kind = GAMES[key]
    game = kind.in_mode(kind.deal(seats_of(tomate()), Settings(), FARM, 7), Mode.CLASSIC)
    cards = []
    for _ in FIRST_DEALS[key]:
        cards.append([kind.card_name(game), *game.answers])
        game, _ = game.apply(Nobody())
    assert cards == FIRST_DEALS[key]


@pytest.mark.parametrize(("mode", "rounds"), [(Mode.QUICK, 36), (Mode.KIDS, 20)])
def test_a_shorter_alles_tomate_has_a_known_length_even_if_nobody_is_ever_right(mode, rounds):
    game = GAMES["tomate"].in_mode(tomate(), mode)
    for _ in range(rounds):
        game.check(game.playing)
        game, _ = game.apply(Nobody())
    assert game.over


def test_a_shorter_check_out_has_shorter_stacks_and_kids_are_not_knocked_out():
    games = [GAMES["checkout"].in_mode(checkout(), mode) for mode in Mode]
    assert [(g.shoppers[0].left, g.family) for g in games] == [(7, False), (5, True), (9, False)]
    assert len({len(game.pile) + sum(each.left for each in game.shoppers) for game in games}) == 1


@every_game
def test_a_little_one_wins_a_fair_share_in_about_the_time_that_the_lobby_offers(key):
    plain, marked = (figures(key, Mode.QUICK, USUAL, on, range(40)) for on in (False, True))
    assert plain.rounds_won < 0.06 and 0.2 < marked.rounds_won < 0.3
    assert 0.15 < marked.games_won < 0.5 and marked.knocked_out == 0
    assert all(abs(each.minutes - each.offered) < 0.5 for each in (plain, marked))
