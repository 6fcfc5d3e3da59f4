"""One roster behind the lobby, the match and the saved game: nothing of it is lost."""

import errno
from dataclasses import replace
from random import Random

import pytest

from scripts.screens.table_states import wrong_word
from tests.support.evenings import last_saved, next_card, say, wait, win, wins
from tests.support.tables import FARM
from voicegame.games.catalogue import GAMES
from voicegame.match.pacing import Phase
from voicegame.match.seats import Plays
from voicegame.match.words import SIGNS
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, deal, resume
from voicegame.session.unfinished import forget_player, load_unfinished
from voicegame.storage import background, files, notices
from voicegame.storage.profiles import list_profiles, new_profile, save_profile
from voicegame.storage.settings import load_settings

NAMES = ("", "", "Ann", "ann", "Bo", "Rocket", "Somebody", "Бабушка")


def start(evening, game="checkout", players=3, teams=0):
    for sign in SIGNS[:players]:
        evening.party.join(new_profile("", sign))
    evening.party.roster.make_teams(teams)
    session = deal(evening, game, evening.party, FARM, Hooks(1))
    win(session, "Rocket")
    return session


def table_of(session):
    match = session.match
    roster = match.roster
    return match.game, roster.seats, roster.everyone, roster.teams, match.tally, session.mode


def resumed(evening):
    """As the next start of the program finds it."""
    another = Evening(evening.ears, evening.settings)
    return resume(another, last_saved(), Hooks(1))


def in_the_lobby(party, random):
    roster = party.roster
    seat = random.choice(party.seats or [None])
    match random.choice(["join", "join", "bot", "leave", "rename", "teams", "move", "little"]):
        case "join" if not roster.is_full:
            party.join(new_profile(random.choice(NAMES), random.choice(SIGNS)))
        case "bot":
            party.add_bot("beginner")
        case "leave" if seat:
            roster.leave(seat.id)
        case "rename" if seat and not seat.bot:
            party.rename(seat.id, random.choice(NAMES))
        case "teams":
            roster.make_teams(random.randrange(5))
        case "move" if seat and roster.teams:
            roster.move(seat.id)
        case "little" if seat and not seat.bot:
            roster.change(seat.id, little=not seat.little)


def at_the_table(session, random):
    """Return the session to go on with."""
    match, party = session.match, session.party
    seat = random.choice(match.seats)
    steps = ["win", "win", "wrong", "undo", "overrule", "pardon", "join", "join", "remove"]
    step = random.choice([*steps, "sit out", "wait", "little", "rename", "end and undo"])
    if step not in ("win", "wrong"):
        match.pause()
    elif match.phase is Phase.PAUSED:
        match.ready()
    match step:
        case "win" | "wrong" if next_card(session):
            can_miss = step == "wrong" and len(match.game.choices) > len(match.game.answers)
            say(session, wrong_word(match) if can_miss else match.game.answers[0], seat.name)
        case "undo":
            match.undo()
        case "overrule":
            match.overrule(tuple(random.sample(match.game.playing, random.randrange(2))))
        case "pardon":
            match.pardon(seat.name)
        case "join" if session.free_signs:
            newcomer = new_profile(random.choice(NAMES), session.free_signs[0])
            session.join(random.choice([newcomer, *party.absent]))
        case "remove" if len(match.game.sides) > 2 and len(match.people) > 2:
            match.remove(seat.name)
        case "sit out":
            match.sit_out(seat.name, seat.name not in match.game.away)
        case "wait":
            party.roster.change(seat.id, wait=random.randrange(3) / 4, plays=Plays.VOICE)
        case "little":
            match.mark_little(seat.name, not seat.little)
        case "end and undo":
            match.end()
            session.update()
            match.undo()
        case "rename" if not seat.bot:
            session.finish()
            background.flush()
            (profile,) = (each for each in list_profiles() if each.id == seat.id)
            save_profile(replace(profile, name=f"Cousin {random.randrange(1000)}"))
            session = resume(session.evening, last_saved(), Hooks(1))
            renamed = session.party.roster.seat(seat.id).name
            assert renamed.startswith("Cousin")
            assert session.match.game.score(renamed) == match.game.score(seat.name)
            assert session.match.tally.times(renamed) == match.tally.times(seat.name)
    session.update()
    return session


@pytest.mark.parametrize("seed", [*range(8), 46])
def test_after_every_step_the_saved_game_resumes_as_the_same_table(evening, seed):
    random, party = Random(seed), evening.party
    evening.audible = False
    while random.random() < 0.9 or sum(not seat.bot for seat in party.seats) < 2:
        in_the_lobby(party, random)
    session = deal(evening, list(GAMES)[seed % len(GAMES)], party, FARM, Hooks(seed))
    while not session.match.tally.rounds:
        win(session, session.match.people[0])
    for _ in range(25):
        session = at_the_table(session, random)
        if session.match.game.over:
            assert last_saved() is None
            break
        assert table_of(resumed(evening)) == table_of(session)
        seats = session.party.seats
        assert [seat.name for seat in seats] == list(session.match.game.standings)
        assert len({seat.sign for seat in seats}) == len(seats)
    assert notices.take() == []


def test_a_game_that_was_ended_and_undone_is_still_saved(evening):
    session = start(evening)
    session.match.end()
    session.update()
    assert last_saved() is None
    session.match.undo()
    session.finish()
    assert last_saved().snapshot.game == session.match.game


def test_a_coin_that_a_microphone_fault_refunds_is_saved(evening):
    session = start(evening)
    next_card(session)
    say(session, wrong_word(session.match), "Ninja")
    assert last_saved().snapshot.game.shopper("Ninja").coins == 2
    evening.ears.unplugged = True
    wait(session, 0.2)
    assert last_saved().snapshot.game.shopper("Ninja").coins == 3


def test_a_resumed_game_stays_one_sitting_in_one_file(evening):
    first = start(evening)
    first.finish()
    second = resume(evening, last_saved(), Hooks())
    win(second, "Ninja")
    assert second.recorder.sitting.id == first.recorder.sitting.id
    assert [saved.snapshot.tally.rounds for saved in load_unfinished()] == [2]


@pytest.mark.parametrize("teams", [0, 2])
@pytest.mark.parametrize("game", GAMES)
def test_a_forgotten_player_is_taken_out_and_the_others_play_on(evening, home, game, teams):
    evening.party.join(gone := new_profile("Wilhelmina", "viking"))
    session = start(evening, game, teams=teams)
    win(session, "Wilhelmina")
    session.finish()
    assert forget_player(gone.id)
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"Wilhelmina" not in stored and gone.id.encode() not in stored
    again = resume(evening, last_saved(), Hooks())
    assert again.match.game.standings == {
        name: score for name, score in session.match.game.standings.items() if name != gone.name
    }
    win(again, "Ninja")
    assert again.match.tally.rounds == 3
    assert [seat.name for seat in again.rematch().match.seats] == ["Rocket", "Pirate", "Ninja"]


def test_a_game_of_two_goes_with_a_forgotten_player(evening):
    start(evening, players=2).finish()
    assert forget_player(evening.party.seats[0].id) and last_saved() is None


def test_the_evenings_score_follows_the_player_and_not_the_name(evening):
    session, party = start(evening), evening.party
    session.match.end()
    session.finish()
    winner = party.seats[0].id
    party.rename(winner, "Ann")
    assert wins(party) == {"Ann": 1}
    party.roster.leave(winner)
    party.join(new_profile("", "rocket"))
    assert wins(party) == {}
    background.flush()
    party.join(*party.absent)
    assert wins(party) == {"Ann": 1}


@pytest.mark.parametrize("game", GAMES)
def test_the_seat_of_a_removed_player_is_free_again(evening, game):
    session = start(evening, game, players=8)
    match, first = session.match, evening.party.profile(evening.party.seats[0])
    score = match.game.score("Rocket")
    match.pause()
    match.remove("Rocket")
    session.join(new_profile("", *session.free_signs))
    assert (match.game.playing[-1], match.seats[-1].sign) == ("Rocket 2", "rocket")
    match.remove("Ninja")
    session.join(first)
    assert (match.game.score("Rocket"), len(match.game.playing)) == (score, 8)
    assert len({seat.name for seat in session.rematch().match.seats}) == 8


@pytest.mark.parametrize("game", GAMES)
def test_the_last_player_of_a_game_played_together_can_be_forgotten(evening, game):
    session = start(evening, game, players=2, teams=1)
    session.match.remove("Pirate")
    session.finish()
    assert last_saved().snapshot.game.playing == ("Rocket",)
    assert forget_player(session.match.seat("Rocket").id)
    assert load_unfinished() == []


def test_what_a_full_disk_refused_is_stored_once_there_is_room(evening, monkeypatch):
    def no_room(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    session = start(evening)
    background.flush()
    session.match.pause()
    with monkeypatch.context() as full_disk:
        full_disk.setattr(files, "_replace", no_room)
        session.join(late := new_profile("Late", "robot"))
        session.update()
        background.flush()
    assert "the disk is full" in notices.take()[0]
    session.finish()
    assert "Late" in last_saved().snapshot.game.playing
    assert late.id in [each.id for each in list_profiles()]
    assert late.id in load_settings().last_table


def test_a_newcomer_joins_the_smallest_team_and_shares_its_score(evening):
    session = start(evening, "tomate", teams=2)
    win(session, "Pirate")
    session.match.pause()
    session.join(new_profile("", "robot"))
    game = session.match.game
    assert (game.side("Robot"), game.score("Robot")) == (("Pirate", "Robot"), 1)


def test_a_newcomer_does_not_open_a_team_that_was_left_empty(evening):
    party = evening.party
    for sign in SIGNS[:2]:
        party.join(new_profile("", sign))
    party.roster.make_teams(2)
    party.roster.move(party.seats[0].id)
    session = deal(evening, "nameit", party, FARM, Hooks(1))
    session.join(new_profile("", "robot"))
    assert session.match.game.together and len(party.seats) == 3
