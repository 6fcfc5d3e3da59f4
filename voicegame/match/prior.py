"""The listener takes every word in play for as likely as any other. Players are mostly right."""

from dataclasses import replace

from voicegame.hearing.calls import Call
from voicegame.hearing.policy import reweighted
from voicegame.rules.actions import Judgement
from voicegame.rules.game import Game

RIGHT_SHARE = 0.7  # of calls; a low guess, so that a mumble does not pass for the answer
LIKELIEST = 0.5  # the table is shown the word that it is charged for

# Factors for the odds on no legal word.
WHEN_UNREPORTED = 3  # what the listener would not report is often talk
WHEN_ASKED = 0.3  # whoever is asked to shout again, or for their sign, means a legal word


def weighed(call: Call, game: Game, aside: float = 1) -> Call:
    """Return the call as Bayes' rule reads it, given the round's answers.

    All answers win, and all wrong words cost the same, so `word_confidence` becomes the chance of
    any word that is judged like the likeliest. `aside` multiplies the odds on no legal word.
    """
    if not call.words:
        return call
    right = min(len(game.answers) / len(game.choices), RIGHT_SHARE)
    priors = dict.fromkeys(game.answers, _odds(RIGHT_SHARE) / _odds(right))
    chances = reweighted(call.words, priors, aside)
    word = max(chances, key=chances.__getitem__)
    judgement = game.judge(word)
    alike = [each for each in chances if game.judge(each) is judgement]
    is_pooled = word in game.answers or (judgement is Judgement.WRONG and chances[word] > LIKELIEST)
    counted = alike if is_pooled else [word]
    chance = sum(chances[each] for each in counted)
    return replace(call, word=word, words=chances, word_confidence=chance)


def as_a_sign(call: Call) -> Call:
    """Return the call as it reads while the table has reason to shout a call sign."""
    chances = reweighted(call.words, {}, WHEN_ASKED)
    return replace(call, words=chances, word_confidence=chances.get(call.word, 0))


def _odds(chance: float) -> float:
    return chance / (1 - chance)
