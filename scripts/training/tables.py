"""Simulated tables of speakers whom the network has never heard, for training the judge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from voicegame.audio.blocks import RATE
from voicegame.hearing.voices import LEAD_SECONDS, study
from voicegame.hearing.voices.evidence import Comparison
from voicegame.hearing.voices.sample import Sample, unpack_all
from voicegame.hearing.voices.spectra import MOST_FRAMES

from .mixtures import EFFORTS, Kind, Mixer, Voice
from .rooms import Floats

GUESTS = 9
ENROLLED = (14, 6, 10)  # calls that each guest can enrol with: calm, raised and shouted
CALLED = {Kind.ALONE: 0.45, Kind.FIRST: 0.3, Kind.LATER: 0.13, Kind.TIE: 0.08, Kind.LEAD_IN: 0.04}
# How often spectators call, against one player: alone, and in a race, which they seldom join.
SPECTATORS = (0.25, 0.03)


@dataclass(frozen=True)
class Call:
    """`guests` has two in a tie."""

    guests: tuple[int, ...]
    effort: int
    kind: Kind
    sample: Sample


@dataclass(frozen=True)
class Party:
    """Guests in one room with one microphone."""

    enrolment: list[Call]
    calls: list[Call]


def throw_party(mixer: Mixer, calls: int) -> Party:
    rng = mixer.rng
    speed = int(rng.choice([0, 1, 1, 2]))
    speakers = [int(speaker) for speaker in rng.permutation(mixer.speakers)[:GUESTS]]
    setting = mixer.setting()
    talk = rng.choice([0.0, 0.0, 0.8])

    def record(guest: int, effort: int, kind: Kind, noisy: bool) -> Call:
        rivals = [int(other) for other in rng.permutation(GUESTS) if other != guest][:2]
        voice, *others = (Voice(speakers[one], speed, effort) for one in (guest, *rivals))
        piece = mixer.piece(voice)
        buses, _ = mixer.arrange(voice, piece, kind, others)
        if noisy:
            mixer.add_party(buses)
        heard, _ = mixer.record(buses[None], [setting], MOST_FRAMES)
        end = LEAD_SECONDS + mixer.seconds(voice, piece) + rng.uniform(0.02, 0.12)
        [sample] = unpack_all([study(heard[0, : int(end * RATE)], LEAD_SECONDS).sample])
        return Call((guest, rivals[0]) if kind is Kind.TIE else (guest,), effort, kind, sample)

    enrolment = [
        record(guest, effort, Kind.ALONE, False)
        for guest in range(GUESTS)
        for effort, count in enumerate(ENROLLED)
        for _ in range(count)
    ]
    guests = rng.integers(GUESTS, size=calls)
    efforts = rng.choice(EFFORTS, calls, p=[0.45, 0.15, 0.4])
    kinds = rng.choice(len(CALLED), calls, p=list(CALLED.values()))
    return Party(
        enrolment,
        [
            record(int(guest), int(effort), list(CALLED)[kind], rng.random() < talk)
            for guest, effort, kind in zip(guests, efforts, kinds, strict=True)
        ],
    )


def seat_table(
    party: Party, effort_weights: Floats, rng: np.random.Generator
) -> Iterator[tuple[Floats, list[int], float]]:
    """Enrol some guests, well or badly. Yield calls: evidence, callers' seats, and a weight.

    A stranger's call has no seats.
    """
    players = _players(party, rng)
    habit = rng.choice(4, p=[0.35, 0.25, 0.25, 0.15])
    shift = _Shift(party.calls[0].sample, rng)
    samples = []
    for guest in players:
        counts = [
            rng.multinomial(12, [0.45, 0.2, 0.35]),  # as the warm-up intends
            rng.multinomial(12, [1, 0, 0]) + np.array([0, 0, rng.integers(5) * (players[0] % 2)]),
            rng.multinomial(12, [0, 0.2, 0.8]) if players[0] % 2 else [12, 0, 0],
            rng.multinomial(rng.integers(1, 7), rng.dirichlet([1, 1, 1])),  # no warm-up
        ][habit]
        own = [call for call in party.enrolment if call.guests == (guest,)]
        own = [own[index] for index in rng.permutation(len(own))]
        by_effort = [[call for call in own if call.effort == effort] for effort in range(EFFORTS)]
        chosen = [call for calls, n in zip(by_effort, counts, strict=True) for call in calls[:n]]
        samples.append([shift(call.sample) for call in chosen])
    comparison = Comparison(samples, effort_weights)
    for index in rng.permutation(len(party.calls))[:60]:
        call = party.calls[index]
        seats = [players.index(guest) for guest in call.guests if guest in players]
        if len(seats) == len(call.guests):
            weight = (GUESTS - 1) / (len(players) - 1) if len(seats) == 2 else 1
            yield comparison.evidence(shift(call.sample)), seats, weight
        elif len(call.guests) == 1:
            weight = SPECTATORS[call.kind in (Kind.FIRST, Kind.LATER)] / (GUESTS - len(players))
            yield comparison.evidence(shift(call.sample)), [], weight


def _players(party: Party, rng: np.random.Generator) -> list[int]:
    """Half the tables are the guests who sound most like one of them, as a family might."""
    count = int(rng.choice([1, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8]))
    order = rng.permutation(GUESTS)
    if rng.random() < 0.5:
        centres = np.array([call.sample.person for call in party.enrolment])
        centres = centres.reshape(GUESTS, sum(ENROLLED), -1).mean(axis=1)
        order = np.argsort(-centres @ centres[order[0]])
    return [int(guest) for guest in order[:count]]


class _Shift:
    """Moves all prints of a table one way.

    People who share an accent, a microphone and a manner of calling all sound more alike than the
    corpus's speakers, who were each recorded apart. The judge must go by differences.
    """

    def __init__(self, like: Sample, rng: np.random.Generator) -> None:
        size = rng.uniform(0, 0.9)
        self._voice = size * _unit(rng.normal(size=len(like.voice)).astype(np.float32))
        self._person = size * _unit(rng.normal(size=len(like.person)).astype(np.float32))

    def __call__(self, sample: Sample) -> Sample:
        voice, person = _unit(sample.voice + self._voice), _unit(sample.person + self._person)
        return replace(sample, voice=voice, person=person)


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / np.linalg.norm(vector), np.float32)
