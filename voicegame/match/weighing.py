"""The listener takes every word in play for as likely as any other. Players are mostly right."""

from dataclasses import replace

from voicegame.hearing.calls import SURE_WORD, Call
from voicegame.rules.actions import Judgement
from voicegame.rules.game import Game

RIGHT_SHARE = 0.7  # of calls; a low guess, so that a mumble does not pass for the answer
ASIDE_WHEN_UNCLEAR = 3  # what the listener would not report is often talk
ASIDE_WHEN_ASKED = 0.3  # whoever is asked to shout again means a word of the game
LIKELIEST = 0.5  # the table is shown the word that it is charged for


def weighed(call: Call, game: Game, again: bool = False, aside: float = 1) -> Call:
    """The call by Bayes' rule. A wrong word that was heard clearly stays wrong.

    All wrong words cost the same, so doubt between them does not lower `word_confidence`.
    `aside` multiplies the odds on no legal word, unless the table was asked to shout `again`.
    """
    right = len(game.answers) / len(game.choices)
    if not call.words or right >= RIGHT_SHARE:
        return call
    priors = dict.fromkeys(game.answers, _odds(RIGHT_SHARE) / _odds(right))
    odds = {word: chance * priors.get(word, 1) for word, chance in call.words.items()}
    word = max(odds, key=odds.__getitem__)
    other = max(1 - sum(call.words.values()), 0) * (ASIDE_WHEN_ASKED if again else aside)
    total = sum(odds.values()) + other
    chances = {each: odds[each] / total for each in odds}
    sure = chance = chances[word]
    if game.judge(word) is Judgement.NO_CALL or (word != call.word and chance < SURE_WORD):
        return replace(call, word_confidence=0, confidence=0)
    if word not in game.answers and chance > LIKELIEST:
        sure = sum(chances[each] for each in chances if game.judge(each) is Judgement.WRONG)
    player = call.player or (call.caller if sure >= SURE_WORD else None)
    confidence = chance * call.chances.get(player or "", 1)
    return replace(call, word=word, word_confidence=sure, player=player, confidence=confidence)


def made_out(guess: Call, game: Game, again: bool = False) -> Call | None:
    """A shout that was not understood is a call after all, if the round leaves no doubt."""
    call = weighed(guess, game, again, ASIDE_WHEN_UNCLEAR)
    return call if call.word in game.answers and call.word_confidence >= SURE_WORD else None


def _odds(chance: float) -> float:
    return chance / (1 - chance)
