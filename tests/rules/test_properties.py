"""Whole games by players who do anything legal, from many seeds."""

from random import Random

import pytest

from tests.support.tables import FARM, NAMES, nameit, replay, wrong_words
from voicegame.rules.actions import Join, Nobody, Pardon, Remove, SitOut, Win, Wrong
from voicegame.rules.checkout import Checkout
from voicegame.rules.game import Team, leaders
from voicegame.rules.hands import CardRace
from voicegame.rules.tomate import Tomate

LONGEST_GAME = 2000


def seated(game):
    seats = game.hands if isinstance(game, CardRace) else game.shoppers
    return tuple(each.name for each in seats)


def some_teams(names, random):
    """Most tables have none."""
    count = random.choice([0, 0, 0, 1, 2, 3])
    return tuple(Team(f"Team {n}", names[n::count]) for n in range(min(count, len(names))))


def some_action(game, random):
    roll = random.random()
    if roll < 0.01 and len(game.standings) > 1:
        return Remove(random.choice(list(game.standings)))
    if roll < 0.03 and len(seated(game)) < len(NAMES):
        team = random.choice(game.teams).name if game.teams else ""
        return Join(NAMES[len(seated(game))], spared=roll < 0.02, team=team)
    if roll < 0.04 and len(game.present) > 2:
        return SitOut(random.choice(game.present))
    if roll < 0.05 and game.away:
        return SitOut(random.choice(game.away), away=False)
    if roll < 0.08 and game.pardonable:
        return Pardon(random.choice(game.pardonable))
    if roll < 0.25 or not game.open_to:
        return Nobody()
    if roll < 0.5:
        return Wrong(random.choice(game.open_to), random.choice(wrong_words(game)))
    able = list({game.side(name): name for name in game.open_to}.values())
    tied = min(len(able), random.choice([1, 1, 1, 2, 3]))
    return Win(tuple(random.sample(able, tied)), random.choice(game.answers))


def all_cards(game):
    if isinstance(game, Tomate):
        return [*game.hidden, *game.pile, *(card for hand in game.hands for card in hand.cards)]
    stacks = {game.side(shopper.name): shopper.stack for shopper in game.shoppers}
    piles = (*game.aisles, game.pile, *stacks.values())
    return [game.card, *(card for pile in piles for card in pile)]


@pytest.fixture(scope="module", params=[Tomate, Checkout])
def games(request):
    played = []
    for seed in range(140):
        random, names = Random(seed), NAMES[: 2 + seed % 7]
        teams = some_teams(names, random)
        if request.param is Tomate:
            states = [Tomate.deal(FARM, names, seed, strict=seed % 2 == 0, teams=teams)]
        else:
            states = [Checkout.deal(names, seed, family=seed % 2 == 0, teams=teams)]
        log = []
        while not states[-1].over and len(log) < LONGEST_GAME:
            log.append(some_action(states[-1], random))
            states.append(states[-1].apply(log[-1])[0])
        played.append((states, log))
    return played


def test_every_position_that_could_be_saved_passes_its_check(games):
    for states, _ in games:
        names = tuple(states[0].standings)
        for state in states[:-1:3]:
            state.check(seated(state))
        with pytest.raises(ValueError, match="other players"):
            states[0].check(names[::-1])


def test_no_card_is_lost_or_doubled(games):
    for states, _ in games:
        for state in states:
            cards = all_cards(state)
            assert len(cards) == len(set(cards)) == 49


def test_every_game_whose_players_are_sometimes_right_ends_with_a_winner(games):
    assert all(states[-1].over and leaders(states[-1]) for states, _ in games)


def test_team_mates_always_stand_level(games):
    for state in (state for states, _ in games for state in states[::3] if state.teams):
        scores = state.standings
        for name, score in scores.items():
            assert all(scores.get(mate, score) == score for mate in state.side(name))


def test_the_log_replays_to_the_same_result(games):
    assert all(replay(states[0], log) == states[-1] for states, log in games)


def test_the_layout_always_obeys_the_rules(games):
    for states, _ in games:
        end = states[-1]
        if isinstance(end, Tomate):
            assert [end.topic_of(word) for word in end.hidden] == list(range(7))
        else:
            for aisle in end.aisles:
                assert len({c.colour for c in aisle}) == len({c.thing for c in aisle}) == len(aisle)


@pytest.mark.parametrize("seed", range(24))
def test_name_it_asks_every_card_once_and_again_only_if_nobody_had_it(seed):
    random, names = Random(seed), NAMES[: 2 + seed % 7]
    game = first = nameit(len(names), seed, teams=(Team("all", names),) * (seed % 3 == 0))
    log, results = [], {}
    while not game.over:
        game.check(seated(game))
        action = some_action(game, random)
        if isinstance(action, Win) and game.teams:
            action = Win(action.players[:1], action.word)
        if isinstance(action, Win | Nobody):
            results.setdefault(game.card, []).append(type(action))
        log.append(action)
        game, _ = game.apply(action)
    assert replay(first, log) == game and leaders(game)
    if not game.pile:  # else too few players were left
        assert len(results) == len(FARM.items)
        assert all(r in ([Win], [Nobody, Win], [Nobody, Nobody]) for r in results.values())
        won = {card for hand in game.hands for card in hand.cards}
        assert won == {card for card, own in results.items() if Win in own}
