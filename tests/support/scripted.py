"""Candidates and beliefs that are written down and not heard, for exact tests of the logic."""

import numpy as np

from voicegame.hearing.detection.clip import Levels
from voicegame.hearing.detection.network import Tracking
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.fusion.beliefs import Beliefs, Callers
from voicegame.hearing.fusion.candidate import Candidate
from voicegame.hearing.speakers.description import Description
from voicegame.hearing.speakers.encoder import PARTS, PERSON, VOICE, WIDTH
from voicegame.hearing.speakers.sample import TRACE_STEPS, Sample
from voicegame.hearing.words.decoding import Decoding
from voicegame.hearing.words.grammar import PhraseKind, Said
from voicegame.hearing.words.spotter import Spotting


def segment(start, seconds=0.5, onset=1.0, overlapped=0.0):
    return Segment(start, onset, False, Tracking(1, 0, 1, overlapped, 0, 0), start + seconds)


def sample(seed=0):
    random = np.random.default_rng(seed)
    voice, person, parts, trace = (
        random.normal(size=shape).astype(np.float32)
        for shape in (VOICE, PERSON, (PARTS, WIDTH), (TRACE_STEPS, WIDTH))
    )
    voice, person = voice / np.linalg.norm(voice), person / np.linalg.norm(person)
    return Sample(voice, person, parts, 1, 0, 0, trace)


def spotting(word, seconds=0.5, **more):
    said = Said(PhraseKind.LEGAL, word, tuple(word.split()), 0, seconds, **more)
    return Spotting({word: (0, said)}, {}, [said], 0)


def candidate(start, seconds=0.5, heard=None, loudness=-20, **about_segment):
    """One that has been decoded once, as `heard` or else as "four"."""
    voice = Description(sample(), 1, 0, 0)
    made = Candidate.of(segment(start, seconds, **about_segment), voice, Levels(-60, loudness, 0))
    return made.with_decoding(Decoding.FILLERS, heard or spotting("four", seconds))


def beliefs(word=1.0, caller=1.0, tie=0.0, text="four"):
    """A sure shout, with these chances of its word and of Red."""
    callers = Callers({"Red": caller, "Blue": 1 - caller}, ("Red",), caller, tie)
    return Beliefs({text: word}, 1, callers, 0, 0)
