"""What the referee says, in words: why each call and each round went as it did."""

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import Caption, counted, named, seconds, shouted, side_name
from voicegame.match import pacing
from voicegame.match.awards import Award, Feat
from voicegame.match.match import Match
from voicegame.match.moments import Drama, Moment
from voicegame.match.pacing import Phase
from voicegame.match.verdict import Note, Outcome, Reason, Verdict
from voicegame.rules.game import Game

SHOW_UNCLEAR = 2.0


def of_match(match: Match, can_hear: bool) -> Caption:
    game, kind = match.game, GAMES[match.game.key]
    if match.verdict:
        return _reminder(match) or of_verdict(match.verdict)
    if match.phase is Phase.STUDY:
        return of_study(game, match.now >= match.laid_out_at or not game.hidden, can_hear)
    if match.phase is Phase.BEAT:
        turning = f"{game.revealer} turns the next card." if game.revealer else ""
        return Caption("Watch the card…", kind.restriction(game) or turning, "eyes")
    note = match.referee.notes[-1] if match.referee and match.referee.notes else None
    if note and not match.was_said_aloud(note):
        return of_button(note, game)
    if match.invited and (not note or note.call.likeliest == match.invited):
        sign = shouted(match.seat(match.invited).sign)
        return Caption(f"{match.invited}, are you back?", f"Shout {sign} to play.", "sleep")
    if match.now - match.unclear_at < SHOW_UNCLEAR and (not note or note.at <= match.unclear_at):
        paid = of_note(note, game).headline if note and note.outcome is Outcome.WRONG else ""
        return Caption("Again! I didn't catch that.", paid or kind.restriction(game), "question")
    if note:
        return of_note(note, game)
    how = "" if can_hear else "Press your key, then choose your answer."
    return Caption(kind.ask(game), kind.restriction(game) or how, "megaphone")


def under_a_guess(match: Match) -> str:
    """The word that was called, until there is a card to remember."""
    word = match.history.last.decision.word if match.history.last else None
    reminder = _reminder(match)
    return reminder.headline if reminder else shouted(word or "")


def _reminder(match: Match) -> Caption | None:
    replaced = match.phase_began + pacing.verdict_shown(match.options.pace)
    if match.verdict and match.verdict.replacement and match.now >= replaced:
        return remember(match.game.deck.prompt(match.verdict.replacement))
    return None


def of_study(game: Game, laid_out: bool, can_hear: bool) -> Caption:
    go = "Say “ready”, or press Space" if can_hear else "Press Space when you are ready"
    return Caption(go if laid_out else "Remember these cards", GAMES[game.key].task, "eyes")


def remember(card: str) -> Caption:
    return Caption(f"Remember: {card}", "It lies here now.", "eyes")


def of_verdict(verdict: Verdict) -> Caption:
    decision, game, kind = verdict.decision, verdict.before, GAMES[verdict.before.key]
    names, word = named(decision.winners), shouted(decision.word or "")
    misses = [of_note(n, game) for n in verdict.notes if n.outcome is Outcome.WRONG]
    missed = f" {misses[-1].headline}." if misses else ""
    match decision.reason:
        case Reason.FIRST if not verdict.callers:
            side = side_name(game, names)
            return Caption(f"{word} {side} wins the round", missed, "star")
        case Reason.FIRST:
            reaction = verdict.reaction(names)
            speed = f"First, after {seconds(reaction)}." if reaction is not None else ""
            return Caption(f"{word} {names} wins the round", speed + missed, "star")
        case Reason.GUESS:
            return Caption(f"{word} My guess: {names}", icon="question")
        case Reason.TIE:
            return Caption(f"A tie: {names}", f"Too close to part. {kind.after_a_tie}", "people")
        case Reason.TABLE:
            return Caption(f"The table says: {names or 'nobody'}", kind.solution(game), "people")
        case Reason.UNCLAIMED:
            return Caption(f"{word} But who?", "Nobody said who, so nobody takes it.", "question")
        case Reason.TIME_UP:
            return Caption("Time is up", kind.solution(game) + missed, "hourglass")
        case Reason.ALL_CALLED:
            return Caption("Nobody had it", kind.solution(game), "cross")
        case Reason.LAST_FINE:
            return kind.ending_penalty(misses[-1])
        case Reason.PASSED:
            return Caption("Passed", kind.solution(game), "hourglass")


def of_button(note: Note, game: Game) -> Caption:
    """Nobody has said its word aloud, so that stays off the screen while the round is open."""
    player = note.call.player
    if note.outcome in (Outcome.WRONG, Outcome.REPEATED):
        return Caption(f"{player} picked a wrong one", icon="cross")
    if note.outcome is Outcome.TOO_SOON:
        return Caption(f"{player} came too soon", "They sit out this round.", "hourglass")
    if note.outcome is Outcome.NO_CHOICE:
        return of_note(note, game)
    return Caption(f"{player}'s pick does not count", GAMES[game.key].restriction(game), "lock")


def of_note(note: Note, game: Game) -> Caption:
    word, player, kind = shouted(note.call.word), note.call.player, GAMES[game.key]
    heard = f"{player}: {word}" if player else word
    cost = f"{player} sits out this round." if player else "It does not count. Go on!"
    match note.outcome:
        case Outcome.WRONG:
            return kind.penalty(game, heard, note.call.word, player)
        case Outcome.REPEATED:
            return Caption(f"{heard} again", kind.paid_already, "cross")
        case Outcome.NO_CALL:
            return Caption(f"{heard} is no answer here", "It costs nothing. Try again!")
        case Outcome.NOT_OPEN:
            why = kind.restriction(game) or "Not in this round."
            return Caption(f"{heard} does not count", why, "lock")
        case Outcome.TOO_SOON:
            return Caption(f"{heard} came too soon", cost, "hourglass")
        case Outcome.RECITED:
            return Caption("One answer at a time!", cost, "lock")
        case Outcome.NO_CHOICE:
            return Caption(f"{player} chose no answer", "They sit out this round.", "hourglass")
        case Outcome.UNSURE if note.call.is_clear and note.call.word not in game.answers:
            return Caption(f"{word} is wrong", "Go on!", "cross")
        case _:
            return Caption(f"Was that {word}", "Not sure, so it costs nothing. Go on!", "question")


def of_moment(moment: Moment) -> Caption:
    return {
        Drama.MATCH_POINT: Caption("Match point!", icon="target"),
        Drama.KNOCK_OUT: Caption("Knocked out!", icon="💥"),
        Drama.COMEBACK: Caption(f"Back from {moment.count} behind!", icon="📈"),
        Drama.LEAD: Caption("Takes the lead!", icon="crown"),
        Drama.STREAK: Caption(f"{moment.count} in a row!", icon="fire"),
    }[moment.drama]


def of_award(award: Award) -> Caption:
    figure = award.figure
    rounds, calls = counted(round(figure), "round"), counted(round(figure), "right call")
    took_part = f"In the game for {rounds}" if figure else ""
    return {
        Feat.FASTEST: Caption("Fastest shout", seconds(figure), "⚡"),
        Feat.STREAK: Caption("Longest streak", f"{rounds} in a row", "fire"),
        Feat.CLOSEST: Caption("Closest finish", f"Ahead by {1000 * figure:.0f} ms", "camera"),
        Feat.COMEBACK: Caption("Best comeback", f"Made up {figure} cards", "📈"),
        Feat.FRONT: Caption("Front runner", f"Led for {rounds}", "crown"),
        Feat.SURE: Caption("Never wrong", calls, "target"),
        Feat.CHASER: Caption("So close", f"{calls}, just too late", "stopwatch"),
        Feat.STARTER: Caption("Flying start", "First to win a round", "🏁"),
        Feat.FINISHER: Caption("The last word", "Last to win a round", "party"),
        Feat.SCORER: Caption("On the scoreboard", f"Won {rounds}", "star"),
        Feat.BOLD: Caption("Brave guesses", f"Had a go in {rounds}", "🦁"),
        Feat.SPORT: Caption("Good sport", took_part, "medal"),
        Feat.STAR: Caption("Rising star", took_part, "🌠"),
        Feat.COOL: Caption("Cool head", took_part, "😎"),
        Feat.HEART: Caption("Big heart", took_part, "💖"),
        Feat.CHARM: Caption("Lucky charm", took_part, "🌈"),
        Feat.EYE: Caption("Eagle eye", took_part, "🦅"),
        Feat.SMILE: Caption("Sunny smile", took_part, "😁"),
        Feat.WEAPON: Caption("Secret weapon", took_part, "🦸"),
    }[award.feat]
