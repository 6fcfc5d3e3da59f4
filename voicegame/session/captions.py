"""What the referee says, in words: why each call and each round went as it did."""

from dataclasses import dataclass

from voicegame.match import pacing
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.verdict import Note, Outcome, Reason, Verdict
from voicegame.rules.checkout import AISLES, CHECK_OUT, Checkout, clashes
from voicegame.rules.game import Game
from voicegame.rules.tomate import Tomate

SHOW_UNCLEAR = 2.0
MOST_NAMES = 3


@dataclass(frozen=True)
class Caption:
    headline: str
    detail: str = ""
    icon: str = "ear"


def listed(names: tuple[str, ...] | list[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def named(players: tuple[str, ...]) -> str:
    """Too many names for one line are counted; the seats show who they are."""
    return listed(players) if len(players) <= MOST_NAMES else f"{len(players)} players"


def shouted(word: str) -> str:
    return f"“{word.capitalize()}!”"


def of_match(match: Match, can_hear: bool) -> Caption:
    game = match.game
    if match.verdict:
        replaced = match.phase_began + pacing.verdict_shown(match.verdict, match.options.pace)
        if isinstance(game, Tomate) and match.now >= replaced and not game.over:
            return Caption(f"Remember: {match.verdict.before.card}", "It lies here now.", "eyes")
        return of_verdict(match.verdict)
    if match.phase is Phase.STUDY:
        go = "Say “ready”, or press Space" if can_hear else "Press Space when you are ready"
        if isinstance(game, Tomate):
            done = match.now >= match.laid_out_at
            return Caption(go if done else "Remember these cards", task(game), "eyes")
        return Caption(go, task(game), "eyes")
    if match.phase is Phase.BEAT:
        turning = f"{game.revealer} turns the next card." if game.revealer else ""
        return Caption("Watch the card…", _tiebreak(game) or turning, "eyes")
    note = match.referee.notes[-1] if match.referee and match.referee.notes else None
    if match.now - match.unclear_at < SHOW_UNCLEAR and (not note or note.at < match.unclear_at):
        return Caption("I didn't catch that. Shout it again!", _tiebreak(game), "question")
    if note:
        return of_note(note, game)
    how = "" if can_hear else "Press your key, then choose your answer."
    return Caption(ask(game), _tiebreak(game) or how, "megaphone")


def of_verdict(verdict: Verdict) -> Caption:
    decision, game = verdict.decision, verdict.before
    names, word = named(decision.winners), shouted(decision.word or "")
    misses = [of_note(n, game) for n in verdict.notes if n.outcome is Outcome.WRONG]
    missed = f" {misses[-1].headline}." if misses else ""
    match decision.reason:
        case Reason.FIRST:
            seconds = verdict.reaction(names)
            speed = f"First, after {seconds:.2f} s." if seconds is not None else ""
            return Caption(f"{word} {names} wins the round", speed + missed, "star")
        case Reason.GUESS:
            headline = f"{word} My guess: {names}"
            return Caption(headline, "Nobody said who it was. Wrong? Overrule it.", "question")
        case Reason.TIE:
            then = "They race for the next card." if game.key == Checkout.key else "A card each."
            return Caption(f"A tie: {names}", f"Too close to part. {then}", "people")
        case Reason.TABLE:
            return Caption(f"The table says: {names or 'nobody'}", solution(game), "people")
        case Reason.UNCLAIMED:
            return Caption(f"{word} But who?", "Nobody said who, so nobody takes it.", "question")
        case Reason.TIME_UP:
            return Caption("Time is up", solution(game) + missed, "hourglass")
        case Reason.ALL_CALLED:
            return Caption("Nobody had it", solution(game), "cross")
        case Reason.LAST_COIN:
            return Caption(f"{misses[-1].headline}: the last one", misses[-1].detail, "coin")
        case Reason.PASSED:
            return Caption("Passed", solution(game), "hourglass")


def of_note(note: Note, game: Game) -> Caption:
    word, player = shouted(note.call.word), note.call.player
    heard = f"{player}: {word}" if player else word
    match note.outcome:
        case Outcome.WRONG if isinstance(game, Checkout):
            return Caption(f"{heard} costs a coin", why_wrong(note.call.word, game), "cross")
        case Outcome.WRONG:
            return Caption(f"{heard} is wrong", f"{player} sits out this round.", "lock")
        case Outcome.REPEATED:
            return Caption(f"{heard} again", "That call has cost its coin already.", "cross")
        case Outcome.NO_CALL:
            return Caption(f"{heard} is no answer here", "It costs nothing. Try again!")
        case Outcome.NOT_OPEN:
            return Caption(
                f"{heard} does not count", _tiebreak(game) or "Not in this round.", "lock"
            )
        case Outcome.TOO_SOON:
            return Caption(f"{heard} came too soon", "They sit out this round.", "hourglass")
        case Outcome.RECITED:
            return Caption("One answer at a time!", f"{player} sits out this round.", "lock")
        case Outcome.NO_CHOICE:
            return Caption(f"{player} chose no answer", "They sit out this round.", "hourglass")
        case _:
            return Caption(f"Was that {word}", "Not sure, so it costs nothing. Go on!", "question")


def why_wrong(word: str, game: Checkout) -> str:
    if word == CHECK_OUT:
        return "The card does fit an aisle. Keep looking!"
    held = clashes(game.aisles[AISLES.index(word)], game.card)
    shared = [c.colour if c.colour == game.card.colour else f"the {c.thing}" for c in held]
    return f"Aisle {word} already has {listed(shared)}."


def solution(game: Game) -> str:
    if isinstance(game, Tomate):
        return f"It was: {game.answers[0]}."
    if game.answers == (CHECK_OUT,):
        return "It fits nowhere: “Check Out!” was right."
    return f"It fits aisle {listed(game.answers, 'or')}."


def task(game: Game) -> str:
    if isinstance(game, Tomate):
        return "When a card is turned, shout the hidden card of its colour."
    return "Shout an aisle with neither the card's colour nor its object. None? “Check Out!”"


def ask(game: Game) -> str:
    if isinstance(game, Tomate):
        return f"What is hidden under {game.deck.topics[game.topic].name}?"
    return "Which aisle?"


def _tiebreak(game: Game) -> str:
    if isinstance(game, Checkout) and set(game.tied) & set(game.open_to):
        return f"Tiebreak: only {named(game.open_to)}."
    return ""
