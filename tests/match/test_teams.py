"""Team-mates share a score, and a doubt between them is no doubt."""

import pytest

from tests.support.tables import Table, checkout, seats_of, tomate
from voicegame.match.moments import Drama, Moment, moments
from voicegame.match.pacing import Phase
from voicegame.match.seats import Seat
from voicegame.match.verdict import Reason
from voicegame.rules.game import Team, leaders

TWO = (Team("Suns", ("Red", "Green")), Team("Moons", ("Blue", "Gold")))
ONE = (Team("All", ("Red", "Blue", "Green", "Gold")),)
both_games = pytest.mark.parametrize("deal", [checkout, tomate])


def table_of(deal, teams=TWO):
    game = deal(4, teams=teams)
    names = {player: {"team": team.name} for team in teams for player in team.players}
    return Table(game, seats_of(game, **names)).reveal()


def gains(table):
    start, game = table.match.ledger.start, table.game
    return [game.score(name) - start.score(name) for name in start.standings]


@both_games
def test_a_doubt_between_team_mates_is_no_guess_and_the_round_is_the_teams(deal):
    table = table_of(deal)
    table.say(table.right, Green=0.5, Red=0.45, Blue=0.05)
    verdict = table.events("verdict")[0].event
    assert (verdict.winners, verdict.reason) == (("Green", "Red"), Reason.FIRST)
    assert (gains(table), table.match.tally.played[0].winners) == ([1, 0, 1, 0], ("Green",))


@both_games
def test_the_guess_goes_to_the_likelier_team_and_an_objection_to_the_other(deal):
    table = table_of(deal)
    table.say(table.right, Blue=0.4, Green=0.35, Red=0.25)
    assert (table.winners, table.match.is_guessing) == (("Green",), True)
    table.say("pirate")
    table.say("wizard")
    assert (gains(table), table.question) == ([0, 1, 0, 1], None)
    table.match.undo()
    assert gains(table) == [0, 0, 0, 0]


@both_games
def test_team_mates_never_tie(deal):
    table = table_of(deal)
    table.call(table.right, "Red", after=0.1)
    table.say(table.right, "Green", after=0.12)
    assert (table.winners, gains(table)) == (("Red",), [1, 0, 1, 0])
    table.match.overrule(("Blue", "Gold"))
    assert gains(table) == [0, 1, 0, 1]


def test_a_wrong_item_locks_out_only_its_caller():
    table = table_of(tomate)
    table.say(table.wrong, "Red")
    assert table.game.open_to == ("Blue", "Green", "Gold")


def test_a_wrong_aisle_costs_the_team_one_coin_whichever_of_them_called():
    table = table_of(checkout)
    table.say(table.wrong, Red=0.5, Green=0.48)
    table.say(table.wrong, "Green", after=1)
    assert [shopper.coins for shopper in table.game.shoppers] == [2, 3, 2, 3]


@both_games
def test_a_newcomer_shares_what_their_team_has_and_one_who_leaves_takes_nothing(deal):
    table = table_of(deal)
    table.win("Red")
    table.match.join(Seat("Grey", "robot", team="Suns"))
    table.match.remove("Red")
    table.match.end()
    assert leaders(table.game) == ("Green", "Grey")


@both_games
def test_a_table_that_plays_together_is_never_asked_and_has_its_time_kept(deal):
    table = table_of(deal, ONE)
    table.say(table.wrong)
    while table.reveal().match.phase is not Phase.OVER:
        table.say(table.right, after=1)
    assert (table.events("question"), leaders(table.game)) == ([], ONE[0].players)
    assert not any(news.event.guess for news in table.events("verdict"))
    assert table.match.tally.seconds > table.match.tally.rounds / 2


def test_a_team_takes_the_lead_and_reaches_match_point_once():
    teams = Team("A", ("Red", "Green")), Team("B", ("Blue", "Gold"))
    table, told = Table(tomate(4, teams=teams).shortened(3, 7)), []
    for name in ("Blue", "Red", "Green", "Red"):
        table.win(name)
        told += moments(table.match.history.last, table.match.tally)
    assert told == [Moment(Drama.LEAD, "Green"), Moment(Drama.MATCH_POINT, "Red")]
