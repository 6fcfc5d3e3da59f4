"""Names everything that is known about a candidate. It draws no conclusion: the fusion does.

A figure is one number, or one for each player or word. It is left out, or NaN, where it is unknown.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import asinh, inf, log, nan, sqrt, tanh

import numpy as np

from voicegame.hearing.detection.clip import MARK_SECONDS, TAIL_SECONDS, Levels
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.fusion.beliefs import Callers
from voicegame.hearing.fusion.candidate import Candidate, extent_of
from voicegame.hearing.fusion.context import Context, Ruling
from voicegame.hearing.fusion.scorer import Evidence
from voicegame.hearing.words.decoding import Decoding
from voicegame.hearing.words.grammar import PhraseKind
from voicegame.hearing.words.spotter import NEAR_SECONDS, UNLISTED, Spotting

SUREST = 0.999
LEAST_GAP_SECONDS = 0.001


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - SUREST), SUREST)
    return log(chance / (1 - chance))


def about_segment(segment: Segment, levels: Levels, context: Context) -> Evidence:
    """What is known before the encoder or Vosk has run."""
    norms = context.norms
    found: Evidence = {
        "onset": log_odds(segment.onset),
        "proposed": segment.proposed,
        "held": len(segment.held) > 0,
        "length": log(extent_of(segment).seconds - MARK_SECONDS),
        "rise": levels.loudest - levels.before,
        "sharpness": levels.sharpness,
        "level": levels.loudest - norms.level,
        "levels heard": len(norms.levels[None].values),
        "over background": asinh(levels.loudest - norms.background.usual),
        "before over background": asinh(levels.before - norms.background.usual),
    }
    for name in ("call", "overlapped", "tie", "noisy"):
        found[f"detected {name}"] = log_odds(getattr(segment.tracking, name))
    return found


def about_neighbour(segment: Segment, levels: Levels, previous: Candidate) -> Evidence:
    return {
        "after start": log(max(segment.start - previous.start, LEAST_GAP_SECONDS)),
        "after end": tanh(segment.start - previous.end),
        "outlasts": tanh(segment.end - previous.end),
        "louder than previous": levels.loudest - previous.loudness,
    }


def about_sound(candidate: Candidate, context: Context) -> Evidence:
    voice = candidate.voice
    found = about_segment(candidate.segment, candidate.levels, context) | {
        "length": log(candidate.length + TAIL_SECONDS),
        "clarity": voice.sample.clarity,
        "tie": log_odds(voice.sample.tie),
        "joined": voice.sample.overlap,
        "fresh": log_odds(voice.fresh),
        "offset": voice.offset,
        "entry": voice.entry if voice.is_joined else nan,
        "next onset": min((one.start - candidate.start for one in context.later), default=nan),
        "next chance": max((one.chance for one in context.later), default=0),
    }
    if previous := context.previous:
        found |= about_neighbour(candidate.segment, candidate.levels, previous.candidate)
        found["like previous"] = candidate.sample.voice @ previous.candidate.sample.voice
        found["previous legal"] = previous.beliefs.legal
    return found


def about_players(candidate: Candidate, context: Context, players: Sequence[str]) -> Evidence:
    usual = np.array([context.norms.levels[player].usual for player in players])
    found: Evidence = {
        "players": 1 / len(players),
        "unusual level": abs(candidate.loudness - usual),
    }
    rivals = [one.beliefs for one in context.rivals(candidate)]
    found["already called"] = [
        max((one.shout * one.callers.chances.get(player, 0) for one in rivals), default=nan)
        for player in players
    ]
    return found


def scores(spotting: Spotting, words: Iterable[str]) -> list[float]:
    """Log-likelihoods against the best legal word."""
    top = _top(spotting)
    return [max(spotting.keywords.get(word, (-inf,))[0] - top, -UNLISTED) for word in words]


def about_vocabulary(legal: Mapping[str, bool], words: Sequence[str]) -> Evidence:
    """A short word may be the start of a longer one, which has not ended yet."""
    lengths = np.array([len(word) for word in legal if legal[word] and " " not in word])
    letters = np.array([len(word) for word in words])
    return {
        "in play": [legal[word] for word in words],
        "words in play": np.log1p(len(lengths)),
        "letters": np.log(letters),
        "longer words": np.log1p((lengths > letters[:, None] + 2).sum(axis=1)),
    }


def about_words(candidate: Candidate, context: Context, words: Sequence[str]) -> Evidence:
    by_decoding = {decoding: scores(one, words) for decoding, one in candidate.decodings.items()}
    found: Evidence = {"score": np.mean(list(by_decoding.values()), axis=0)}
    for decoding, spotting in candidate.decodings.items():
        listed = [spotting.keywords.get(word, (0, None))[1] for word in words]
        found[f"{decoding} score"] = by_decoding[decoding]
        found[f"{decoding} overrun"] = [
            one.end - candidate.length if one else nan for one in listed
        ]
        found[f"{decoding} behind"] = spotting.best - _top(spotting)
        found[f"{decoding} late"] = [max(one.start, 0) if one else nan for one in listed]
    if (late := candidate.decodings.get(Decoding.LATE)) and late.keyword:
        cut_short = tanh(max(late.keyword.end - candidate.length, 0) / NEAR_SECONDS)
        found["cut short"] = cut_short
        found["completed"] = [cut_short * (word == late.keyword.text) for word in words]
    announced = list(_announced(candidate, context))
    found["announced"] = np.sqrt([[text for text, _ in announced].count(word) for word in words])
    found["led in"] = [(word, PhraseKind.LEAD_IN) in announced for word in words]
    if previous := context.previous:
        found["previous said"] = [previous.beliefs.words.get(word, 0) for word in words]
    return found


def about_templates(
    templates: Mapping[tuple[int, str], float], seats: Sequence[float], words: Sequence[str]
) -> Evidence:
    """`seats` has each player's chance. A word's lead is over the nearest other word."""
    caller = int(np.argmax(seats))
    by_word: dict[str, list[float]] = {}
    for (_, word), distance in templates.items():
        by_word.setdefault(word, []).append(distance)
    found: Evidence = {"caller": seats[caller]}
    for name, distances in {
        "own": {word: distance for (seat, word), distance in templates.items() if seat == caller},
        "any": {word: min(each) for word, each in by_word.items()},
    }.items():
        first, second, *_ = [*sorted(distances.values()), nan, nan]
        own = np.array([distances.get(word, nan) for word in words])
        found[f"{name} template"] = own
        found[f"{name} template lead"] = np.where(own == first, second, first) - own
        found[f"nearest {name} template"] = first
    return found


def other_word(candidate: Candidate) -> float:
    """The log-likelihood of the best common word, against the best legal one."""
    fillers = candidate.decodings[Decoding.FILLERS]
    return max(fillers.rivals.get(PhraseKind.OTHER, -inf) - _top(fillers), -UNLISTED)


def about_call(candidate: Candidate, context: Context) -> Evidence:
    """Whether it is a legal word at all, and whether it came first."""
    found: Evidence = {}
    for decoding, spotting in candidate.decodings.items():
        for kind in (None, PhraseKind.LEAD_IN, PhraseKind.UNFINISHED):
            rival = spotting.rivals.get(kind, -inf) - _top(spotting)
            found[f"{decoding} {kind.name.lower() if kind else 'silence'}"] = max(rival, -UNLISTED)
        found[f"{decoding} words"] = len(spotting.said)
    fillers = candidate.decodings[Decoding.FILLERS]
    other, usual = other_word(candidate), context.norms.misfit.usual
    found |= {"other word": other, "usual other word": usual, "unusual other word": other - usual}
    found["other words"] = sum(said.kind is PhraseKind.OTHER for said in fillers.said)
    if PhraseKind.LONGER in fillers.rivals:
        found["longer word"] = fillers.rivals[PhraseKind.LONGER] - _top(fillers)
    if ends := list(_ends_of_longer_words(candidate, context)):
        found["inside longer"] = tanh((max(ends) - candidate.start) / NEAR_SECONDS)
    if keywords := candidate.decodings.get(Decoding.KEYWORDS):
        found["misfit"] = asinh(fillers.best - _top(keywords))
    found["ignored before"] = sum(1 - one.beliefs.shout for one in context.earlier)
    if previous := context.previous:
        found["after word"] = tanh(candidate.start - _word_end(previous))
    return found


def about_rivals(candidate: Candidate, context: Context, callers: Callers, word: str) -> Evidence:
    """Is what came just before the same call, a lead-in, or somebody else?"""
    found: Evidence = {}
    for is_call, name in ((True, "reported"), (False, "unreported")):
        rivals = [one for one in context.rivals(candidate) if one.is_call == is_call]
        if not rivals:
            continue
        alike = np.array([callers.likeness(one.beliefs.callers) for one in rivals])
        same = np.array([one.beliefs.words.get(word, 0) for one in rivals])
        legal = np.array([one.beliefs.legal for one in rivals])
        ruling = rivals[int((same + legal).argmax())]
        nearest = ruling.candidate
        found |= {
            f"{name} legal": legal.max(),
            f"{name} shout": max(one.beliefs.shout for one in rivals),
            f"{name} word": same.max(),
            f"{name} twin": (same * alike).max(),
            f"{name} rival": (legal * (1 - alike)).max(),
            f"{name} gap": sqrt(abs(candidate.start - nearest.start)),
            f"{name} joined": log_odds(nearest.sample.overlap),
            f"{name} inside": tanh((_word_end(ruling) - candidate.start) / NEAR_SECONDS),
            f"{name} outlasts": tanh((candidate.end - _word_end(ruling)) / NEAR_SECONDS),
        }
    if previous := context.previous:
        found["previous caller"] = callers.likeness(previous.beliefs.callers)
    return found


def _ends_of_longer_words(candidate: Candidate, context: Context) -> Iterator[float]:
    """Where the compounds and legal phrases end that began just before it."""
    for other in (one.candidate for one in context.rivals(candidate)):
        for said in other.decodings[Decoding.FILLERS].said[:1]:
            if said.kind is PhraseKind.LONGER or len(said.tokens) > 1:
                yield other.extent.moment(said.end)


def _word_end(ruling: Ruling) -> float:
    said = [one.keywords.get(ruling.beliefs.word) for one in ruling.candidate.decodings.values()]
    return ruling.candidate.start + max((one[1].end for one in said if one), default=nan)


def _announced(candidate: Candidate, context: Context) -> Iterator[tuple[str, PhraseKind]]:
    """Words that earlier decodings found at this start, each with the kind of word before it."""
    for other in (one.candidate for one in context.rivals(candidate)):
        for spotting in other.decodings.values():
            for before, said in pairwise(spotting.said):
                if abs(other.start + said.start - candidate.start) < NEAR_SECONDS:
                    yield said.text, before.kind


def _top(spotting: Spotting) -> float:
    return max((score for score, _ in spotting.keywords.values()), default=spotting.best - UNLISTED)
