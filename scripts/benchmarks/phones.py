"""Plays Alles Tomate! with imitated phones, through the real mixer, listener and referee.

Time is simulated, so the figures do not depend on the computer. It needs a model: --model DIR, or
one that the game would find.
"""

import argparse
import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block, Samples
from voicegame.cli.model import model_for_terminal
from voicegame.decks.clips import VOICES, takes
from voicegame.decks.reading import load_deck
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.hearing.words.model import SpeechModel
from voicegame.match.pacing import Phase
from voicegame.match.words import SIGNS, deck_vocabulary
from voicegame.phones.addresses import Place
from voicegame.phones.art import Art
from voicegame.phones.messages import Choose, ItWasMe, Join, PlayBy
from voicegame.session.ears import LockstepEars
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, Session, deal
from voicegame.session.party import Party
from voicegame.session.phones.link import PhoneLink
from voicegame.session.speakers import Speakers
from voicegame.storage.settings import Settings

from .imitated_phone import ImitatedPhone, Network
from .party import HISS_DB, clip_of, gain

SPEED_OF_SOUND = 343.0
ECHO_SECONDS, ECHO_REACH = 0.35, 1.0  # at this many metres, the echo is as loud as the source
CALL_DB = -30  # at a metre
LONGEST_ROUND = 14.0
WARM_UP = ("horse", "apple", "basket", "tomato", "sheep", "hammer") * 2
WARM_UP_PACE = 1.4
LONG_STALL = 1.5
MOST_DRIFT = 0.016 / 60


class Room(Speakers):
    """The players sit round a table with the laptop at its end. Each holds a phone."""

    channels = 1

    def __init__(self, players: int, seconds: float, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        turns = np.exp(1j * np.linspace(-2.2, 2.2, players))
        self.mouths, self._microphones = 0.7 + turns, np.r_[0, 0.7 + 0.7 * turns]
        hiss = self.random.standard_normal((1 + players, round(seconds * RATE)), np.float32)
        self.sound: Samples = hiss * np.float32(gain(HISS_DB))
        self._read = 0
        self._has_read = False

    def make(self, sound: Samples, place: complex, at: float) -> None:
        time = np.arange(round(ECHO_SECONDS * RATE)) / RATE
        size = 1 << (len(sound) + len(time)).bit_length()
        for track, distance in zip(self.sound, np.abs(self._microphones - place), strict=True):
            response = self.random.normal(size=len(time)) * 10 ** (-3 * time / ECHO_SECONDS)
            response /= np.linalg.norm(response) * ECHO_REACH
            response[0] = 1 / max(distance, 0.2)
            heard = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))
            part = track[round((at + distance / SPEED_OF_SOUND) * RATE) :][:size]
            part += heard[: len(part)]

    def play_samples(self, samples: Samples) -> float:
        self.make(samples * np.float32(0.1), -0.1, self._read / RATE + 0.05)
        return len(samples) / RATE

    def read(self, timeout: float) -> Block | None:
        """One block for each poll."""
        self._has_read = not self._has_read
        if not self._has_read:
            return None
        first, self._read = self._read, self._read + BLOCK_FRAMES
        return Block(first, self.sound[0, first : self._read, None].copy())

    def close(self) -> None:
        """There is nothing to release."""


@dataclass
class Results:
    errors: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    right: int = 0
    corrected: int = 0
    wrong: int = 0
    stalled: int = 0


class Table:
    def __init__(self, model: SpeechModel, players: int, rounds: int, seed: int) -> None:
        seconds = 10 + players * len(WARM_UP) * WARM_UP_PACE + LONGEST_ROUND * rounds
        self.room = room = Room(players, seconds, seed)
        self.evening = Evening(LockstepEars(room, model), Settings(host=False), room)
        self.evening.audible = True
        self.evening.phones.place = Place("127.0.0.1", 0)
        self.evening.phones.turn_on(Art())
        self.link, self.party, self.results = PhoneLink(self.evening), Party(), Results()
        self.session: Session | None = None
        self._voices: list[Voiceprint] = []  # of the shouts since it was last emptied
        directory, drifts = self.evening.phones.directory, np.linspace(-1, 1, players) * MOST_DRIFT
        room.random.shuffle(drifts)
        self.phones = [
            ImitatedPhone(directory, self._network(seconds), delay, drifts[n], seed * 8 + n)
            for n, delay in enumerate(np.linspace(0.02, 0.26, players))
        ]

    def sit_down(self, by_voice: bool, warm_up: bool, quiet_db: float) -> None:
        """The first two phones are `quiet_db` quieter than the other microphones."""
        for phone, sign in zip(self.phones, SIGNS, strict=False):
            phone.touch(0.1, Join, sign)
            phone.touch(0.2, PlayBy, "voice" if by_voice else "keys")
        for n, phone in enumerate(self.phones if by_voice else ()):
            began = self.room.random.uniform(1, 2)
            phone.record(began, self.room.sound[1 + n], gain(-quiet_db if n < 2 else 0))
        self._run_until(lambda: self.evening.now() > 8)
        for n in range(len(self.phones) * (by_voice and warm_up)):
            self._warm_up(n)
        self.session = deal(self.evening, "tomate", self.party, load_deck("farm"), Hooks(1))

    def race(self, by_voice: bool) -> None:
        """Two give the right answer: 150 to 400 ms apart by voice, 80 to 150 ms by button."""
        assert self.session
        match, random, results = self.session.match, self.room.random, self.results
        self._run_until(lambda: match.referee)
        word, begins = match.game.answers[0], match.now + random.uniform(0.6, 1.2)
        racers = random.choice(len(self.phones), 2, replace=False)
        gap = random.uniform(0.15, 0.4) if by_voice else random.uniform(0.08, 0.15)
        ends = []
        for n, at in zip(racers, (begins, begins + gap), strict=True):
            if by_voice:
                ends.append(self._call(n, word, at))
            else:
                self.phones[n].touch(at, Choose, word)
                ends.append(at)
        self._run_until(lambda: not match.referee or match.referee.question)
        results.delays.append(match.now - ends[0])
        stalls = self.phones[racers[0]].network.stalls
        results.stalled += any(a < ends[0] and b > begins and b - a > 1 for a, b in stalls)
        first = (SIGNS[racers[0]].title(),)
        at_once = match.verdict.decision.winners if match.verdict else ()
        if at_once != first and by_voice:
            self.phones[racers[0]].touch(match.now + 0.5, ItWasMe)
        self._run_until(lambda: not match.referee)
        self._run_until(lambda: match.phase is Phase.SHOWING or match.referee or match.game.over)
        assert match.history.last
        winners = match.history.last.decision.winners
        results.right += at_once == winners == first
        results.corrected += at_once != winners == first
        results.wrong += winners not in ((), first)
        results.errors += [abs(phone.alignment_error()) for phone in self.phones if by_voice]

    def _call(self, player: int, word: str, at: float) -> float:
        """Return when it ends. There are three voices, so a larger table has twins."""
        voice = list(VOICES)[player % len(VOICES)]
        clip = clip_of(voice, word, player // len(VOICES) % takes(voice, word))
        self.room.make(clip * np.float32(gain(CALL_DB)), self.room.mouths[player], at)
        return at + len(clip) / RATE

    def _warm_up(self, player: int) -> None:
        self.evening.listen_for(deck_vocabulary(load_deck("farm")))
        self._voices, began = [], self.evening.now()
        for n, word in enumerate(WARM_UP):
            self._call(player, word, began + 0.1 + n * WARM_UP_PACE)
        self._run_until(lambda: self.evening.now() > began + len(WARM_UP) * WARM_UP_PACE)
        (seat,) = (seat for seat in self.party.seats if seat.sign == SIGNS[player])
        profile = replace(self.party.profile(seat), voice=tuple(self._voices))
        self.party.store(profile)

    def _network(self, seconds: float) -> Network:
        """A stall of 100 ms every 3 s and one of 1.5 s every minute, and 2% of requests lost."""
        random = self.room.random
        stalls = [
            (start, start + length)
            for length, every in ((0.1, 3), (LONG_STALL, 60))
            for start in random.uniform(0, seconds, round(seconds / every))
        ]
        return Network(random.uniform(0.002, 0.02), 0.008, 0.02, tuple(stalls))

    def _run_until(self, happened: Callable[[], object]) -> None:
        evening, session = self.evening, self.session
        while not happened():
            for phone in self.phones:
                phone.run_until(evening.now() + BLOCK_FRAMES / RATE)
            self.link.update(session or self.party)
            if session:
                evening.listen_for(session.vocabulary)
            for heard in evening.ears.poll():
                held = self.link.hold(heard)
                self._voices += [shout.voice for shout in heard.shouts if shout.voice]
                if session:
                    session.match.hear(held)
                    late = max(evening.now() - heard.now, heard.settled - held.settled)
                    self.results.waits.append(late)
            if session:
                session.update()


def milliseconds(values: list[float], digits: int = 0) -> str:
    """The median, the 95th percentile and the largest."""
    figures = 1000 * np.percentile(values, (50, 95, 100)) if values else ()
    return " / ".join(f"{each:.{digits}f}" for each in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", metavar="DIR")
    parser.add_argument("--rounds", type=int, default=20, choices=range(1, 41), metavar="1..40")
    parser.add_argument("--phones", type=int, nargs="+", default=(2, 4, 8), choices=range(2, 9))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--quiet", type=float, default=0, metavar="DB", help="of two phones")
    parser.add_argument("--no-warm-up", action="store_true")
    options = parser.parse_args()
    model = SpeechModel(model_for_terminal(options.model))
    print("| Phones | By | Right | Corrected | Wrong | Stalled | Alignment | Held up | Verdict |")
    for players in options.phones:
        for by_voice in (True, False):
            table = Table(model, players, options.rounds, options.seed)
            with contextlib.closing(table.evening):
                table.sit_down(by_voice, not options.no_warm_up, options.quiet)
                for _ in range(options.rounds):
                    table.race(by_voice)
            found = table.results
            cells = (
                *(players, "voice" if by_voice else "button"),
                *(
                    f"{found.right} of {options.rounds}",
                    found.corrected,
                    found.wrong,
                    found.stalled,
                ),
                *(milliseconds(found.errors, 1), *map(milliseconds, (found.waits, found.delays))),
            )
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
