"""The pace between rounds, the moments of a game, and its awards."""

from itertools import groupby
from random import Random

import pytest

from tests.support.tables import NAMES, Table, checkout, tomate, wrong_words
from voicegame.match.awards import FOR_TAKING_PART, Award, Feat, awards
from voicegame.match.moments import moments
from voicegame.match.pacing import Phase
from voicegame.match.summary import Tally
from voicegame.rules.game import leaders

PLAYERS = {name[0]: name for name in NAMES[:3]}


def dramas(table):
    found = moments(table.match.verdict, table.match.tally)
    return [(moment.drama, moment.player, moment.count) for moment in found]


def played(game, winners):
    table = Table(game)
    for letter in winners:
        table.win(PLAYERS[letter])
    return table


@pytest.mark.parametrize(("deal", "most"), [(tomate, 4.0), (checkout, 2.5)])
def test_the_next_card_comes_soon_even_after_a_photo_finish(deal, most):
    table = Table(deal())
    for n in range(12):
        table.reveal().call(table.right, NAMES[n % 3])
        table.say(table.right, NAMES[(n + 1) % 3], after=0.3)
        assert table.match.verdict.is_close
    pairs = zip(table.events("verdict"), table.events("reveal")[1:], strict=False)
    assert max(reveal.t - verdict.t for verdict, reveal in pairs) <= most


@pytest.mark.parametrize(
    ("winners", "last"),
    [
        ("R", []),
        ("RBB", [("lead", "Blue", 0)]),
        ("RRR", [("streak", "Red", 3)]),
        ("RRRBGBB", [("comeback", "Blue", 3)]),
        ("RRBGB", []),
    ],
)
def test_a_lead_a_streak_and_a_comeback_each_have_their_moment(winners, last):
    assert dramas(played(tomate(), winners)) == last


def test_match_point_is_the_round_that_would_make_sure_of_the_game():
    table = played(tomate().shortened(7, 5), "RR")
    assert dramas(table) == [("match_point", "Red", 0)]
    table.win("Red")
    assert table.game.match_point == ()  # nobody can catch up any more
    assert dramas(played(checkout().shortened(0), "B")) == [("match_point", "Blue", 0)]


def test_a_knock_out_is_a_moment_of_the_round_in_which_the_last_coin_went():
    table = Table(checkout()).reveal()
    for word in wrong_words(table.game)[:3]:
        table.say(word, "Green")
    table.say(table.right, "Red")
    assert dramas(table) == [("knock_out", "Green", 0)]
    table.win("Blue")
    assert dramas(table) == []


def test_the_four_great_awards_go_to_four_players():
    table = Table(tomate(4))
    for name in ["Red"] * 4 + ["Blue", "Blue", "Gold", "Blue"]:
        table.reveal().say(table.right, name, after=1)
    table.reveal().say(table.right, "Green", after=0.5)
    table.reveal().call(table.right, "Gold", after=1)
    table.say(table.right, "Red", after=1.1)
    table.reveal().say(table.right, "Blue", after=1)
    assert awards(table.match.tally, table.game.playing) == {
        "Red": Award(Feat.STREAK, 4),
        "Blue": Award(Feat.COMEBACK, 4),
        "Green": Award(Feat.FASTEST, pytest.approx(0.5)),
        "Gold": Award(Feat.CLOSEST, pytest.approx(0.1)),
    }


def test_a_game_with_no_rounds_still_has_an_award_for_everyone():
    given = awards(Tally(), NAMES)
    assert len({award.feat for award in given.values()}) == len(NAMES) == 8


@pytest.mark.parametrize("seed", range(12))
def test_every_award_is_true_by_the_events(seed):
    random, names = Random(seed), NAMES[: 2 + seed % 7]
    table = Table(tomate(len(names), seed).shortened(3, 8), pace=0.1, unattended=True)
    while table.reveal().match.phase is Phase.OPEN:
        first, second = random.sample(names, 2)
        table.call(random.choice([table.right, table.wrong]), first, after=random.random())
        table.say(table.right, second, after=1.1)
    rounds = [news.event.winners for news in table.events("verdict")]
    calls = [(news.event.player, news.event.outcome) for news in table.events("call")]
    given = awards(table.match.tally, names)
    assert list(given) == list(names) and given[leaders(table.game)[0]].feat not in FOR_TAKING_PART
    assert len({award.feat for award in given.values()}) == len(names)

    def streak(name):
        return max(sum(run) for _, run in groupby(name in winners for winners in rounds))

    for name, award in given.items():
        times = {each: min(table.match.tally.times(each), default=9) for each in names}
        assert {
            Feat.FASTEST: award.figure == times[name] == min(times.values()),
            Feat.STREAK: award.figure == streak(name) == max(map(streak, names)),
            Feat.SURE: (name, "wrong") not in calls,
            Feat.STARTER: name in rounds[0],
            Feat.FINISHER: name in rounds[-1],
            Feat.SCORER: award.figure == calls.count((name, "won")),
            Feat.BOLD: award.figure == calls.count((name, "wrong")),
            **dict.fromkeys(FOR_TAKING_PART, award.figure == len(rounds)),
        }.get(award.feat, (name, "won") in calls or award.feat is Feat.CHASER)
