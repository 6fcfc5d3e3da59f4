"""What a seated player's phone says. It names no card: a stalled page would keep one on show.

Another player's name is quoted and comes with their picture, since it may be "You" or "Nobody".
"""

import math

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import named, shouted, side_name
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.question import Question
from voicegame.match.referee import Referee
from voicegame.match.seats import Plays, Seat
from voicegame.match.verdict import Note, Outcome, Verdict
from voicegame.phones.messages import Status
from voicegame.rules.game import Game, leaders
from voicegame.session.phones import presses

LOCKED_OUT = "You are locked out of this round."
CLAIM = "If it was you, press “It was me”."
VOTE = "Vote for the next game."
HOW = {Plays.BUZZER: "Buzz and shout!", Plays.KEYS: "Pick your answer!"}
FORFEITS = {
    Outcome.TOO_SOON: "Too soon",
    Outcome.RECITED: "One answer at a time",
    Outcome.NO_CHOICE: "You picked no answer",
}


def of_seat(seat: Seat, match: Match, can_hear: bool) -> Status:
    if match.phase is Phase.OVER:
        return _of_result(seat, match)
    if match.phase is Phase.PAUSED:
        return Status("Paused", "The game goes on at the laptop.")
    if seat.name not in match.game.playing:
        return Status("You are out of the game", GAMES[match.game.key].why_out, "wrong")
    if seat.name in match.game.away:
        return Status("You are taking a break", "Come back under Pause, Players on the laptop.")
    if match.question:
        return _of_question(seat.name, match, match.question)
    if match.referee:
        return _of_round(seat, match, match.referee, can_hear)
    if match.history.last and (match.verdict or match.takes_objections):
        return _of_verdict(seat.name, match, match.history.last)
    if match.phase is Phase.STUDY:
        return Status("Watch the laptop", "The first card comes when the table is ready.")
    return Status("Watch the laptop", "Here comes the next card…")


def _of_question(player: str, match: Match, question: Question) -> Status:
    headline = "Who made the wrong call?" if presses.asks_about_a_fine(match) else "Who called?"
    if player in question.answers:
        return Status("Taken", "You say that it was you.", "taken")
    if player in question.candidates:
        return Status(headline, CLAIM, "go")
    return Status(headline, "The game is asking those who shout.")


def _of_round(seat: Seat, match: Match, referee: Referee, can_hear: bool) -> Status:
    name = seat.name
    is_open = name in referee.open_to
    if is_open and presses.is_taken(referee, name):
        return Status("Taken", tone="taken")
    if presses.is_choosing(referee, name):
        return Status("Pick your answer!", "You have three seconds.", "go")
    if miss := _of_miss(name, referee.notes, match.game, is_open):
        return miss
    if not is_open:
        return _why_barred(name, match.game)
    left = presses.opens_at(referee, name) - match.now
    if left > 0:
        return Status(f"Wait {math.ceil(left)}…", "The others have a head start.")
    if not can_hear and seat.shouts:
        return Status("Buzz, and pick your answer!", "The laptop cannot hear.", "go")
    return Status(HOW.get(seat.plays, "Shout!"), tone="go")


def _of_miss(player: str, notes: list[Note], game: Game, is_open: bool) -> Status | None:
    """What the player's last call cost them, if it cost anything."""
    costly = (Outcome.WRONG, Outcome.REPEATED, *FORFEITS)
    own = [note for note in notes if note.call.player == player and note.outcome in costly]
    if not own:
        return None
    word, outcome = own[-1].call.word, own[-1].outcome
    if outcome in FORFEITS:
        return None if is_open else Status(FORFEITS[outcome], LOCKED_OUT, "wrong")
    heard = shouted(game.deck.written(word))
    if outcome is Outcome.REPEATED:
        return Status(f"{heard} again", "It costs nothing more.", "late")
    headline = GAMES[game.key].penalty(game, heard, word, player).headline
    return Status(headline, "Try again!" if is_open else LOCKED_OUT, "wrong")


def _why_barred(player: str, game: Game) -> Status:
    if GAMES[game.key].restriction(game):
        return Status("A tiebreak", "Only those who tied race for this card.", "barred")
    return Status("You are resting", "You are back in a round or two.", "barred")


def _of_verdict(player: str, match: Match, verdict: Verdict) -> Status:
    winners, game = verdict.decision.winners, verdict.before
    if player in verdict.callers:
        if len(winners) > 1:
            return Status("Right! It is a tie", GAMES[game.key].after_a_tie, "right")
        guessed = "The game guessed that it was you." if match.is_guessing else ""
        return Status("Right! You win the round", guessed, "right")
    sign = match.seat(verdict.callers[0]).sign if verdict.callers else ""
    if match.is_guessing and presses.may_claim(match, player):
        return Status(f"Was it {_sides(game, winners)}?", CLAIM, "go", sign)
    if not set(winners).isdisjoint(game.side(player)):
        return Status("Your team wins the round", tone="right", sign=sign)
    outcome = f"Round to {_sides(game, winners)}" if winners else "No winner this round"
    if miss := _of_miss(player, verdict.notes, game, is_open=False):
        return Status(miss.headline, f"{outcome}.", miss.tone, sign)
    if any(note.call.player == player and note.outcome is Outcome.LATE for note in verdict.notes):
        return Status("Too late", f"{outcome}.", "late", sign)
    return Status(outcome, sign=sign)


def _of_result(seat: Seat, match: Match) -> Status:
    game, winners = match.game, leaders(match.game)
    if game.together:
        return Status("The game is over", VOTE)
    if seat.name in winners:
        who = "Your team wins" if len(game.side(seat.name)) > 1 else "You win"
        return Status(f"{who} the game!", VOTE, "right")
    sign = match.seat(winners[0]).sign if len(winners) == 1 else ""
    return Status(f"Game to {_sides(game, winners)}", VOTE, sign=sign)


def _sides(game: Game, players: tuple[str, ...]) -> str:
    names = (side_name(game, name) if game.team(name) else f"“{name}”" for name in players)
    return named(tuple(dict.fromkeys(names)))
