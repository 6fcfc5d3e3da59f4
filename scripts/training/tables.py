"""Seats the bank's voices at tables: a warm-up for each, then sittings of several rounds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.vocabulary import Vocabulary, Word

from . import noises, speech
from .bank import Labels, Recording
from .scenes import Event, Place, Scene, Stock, Voice, race
from .speech import Span

T = TypeVar("T")
Take = tuple[str | None, Span]  # the word, if it is known

PLAYERS = {2: 0.15, 3: 0.15, 4: 0.5, 6: 0.1, 8: 0.1}
FEWEST_TAKES = {"regulars": 21, "words": 12, "learners": 8, "raised": 0, "piper": 0}
LENGTHS = {"regulars": 3, "clear": 2, "raised": 2}  # of a sitting, against the others'
DRILLS = {  # with their sources
    "wordplay": ["clear"],
    "manners": ["words"],
    "rhymes": ["words", "clear"],
    "lead_ins": ["words", "clear"],
    "noises": ["words", "regulars", "learners"],
    "one_breath": ["learners", "clear"],
    "ties": ["regulars", "regulars", "clear"],
    "recitals": ["words", "clear"],
}
WARM_UP_CALLS = 12
SHORTEST_WORD = 3, 22  # letters and frames; less, cut from a sentence, is no call that anyone makes
ADJOINING_FRAMES = 2
ROUND_SECONDS = 3.1
YOUNG = 0.25  # of calm tables are sped up: no child in the corpus has labels that Vosk disputes
TIES = 0.12  # of races; more than real tables have, so that there are enough to learn from
DRILLED_TIES = 0.8
UM = "um"  # stands for a lead-in whose word is not known


@dataclass(frozen=True)
class Sitting:
    """One that is `fresh` says earlier takes again, so nothing may be remembered from before it."""

    sound: Samples
    events: list[Event]
    vocabulary: Vocabulary
    fresh: bool


class Pair(NamedTuple):
    """The `word` begins after this `share` of the span."""

    lead_in: str
    word: str
    span: Span
    share: float


@dataclass
class Person:
    name: str | None
    voice: Voice
    db: float
    warm_up: list[Take]
    takes: list[Take]
    lead_ins: list[Take] = field(default_factory=list)


class Table:
    """`regulars` are the few speakers of `words` who said each word several times.

    Only they can warm up on the game's words and then call those same words anew, as players do.
    A `drill` has much of what the other tables seldom have: compounds and phrases, odd manners,
    words that only rhyme with legal ones, lead-ins with or without a gap, recitals, ties or noises.
    """

    def __init__(
        self, stock: Stock, recipe: Mapping[str, Any], rng: np.random.Generator, drill: str = ""
    ) -> None:
        self._stock, self._recipe, self._rng = stock, recipe, rng
        self._drill = drill
        self.source = _pick(DRILLS[drill], rng) if drill else _draw(recipe["sources"], rng)
        self._is_clear = self.source == "clear"
        self._place = Place(stock, rng, 0.4 if self._is_clear or drill else 0.05)
        self._words: list[str] = []
        self._warm_up_words: list[str] = []
        if self._is_clear:
            self._clear_up(wordplay=drill == "wordplay")
        if self.source == "regulars":
            self._choose_words()
        self._tone_db, self._agreeing = rng.uniform(0.5, 1.5), rng.uniform(0.35, 0.95)
        self._scale = speech.gain(rng.uniform(-40, -18))
        self._holds = rng.choice([0, 0.1, 0.5], p=[0.7, 0.15, 0.15])
        is_raised = self.source == "raised"
        self._calm_warm_up = rng.choice(
            [0, 0.3, 1], p=[0.4, 0.15, 0.45] if is_raised else [0.8, 0.1, 0.1]
        )
        *self.people, self._spectator = self._seat(3 if self._is_clear else _draw(PLAYERS, rng) + 1)
        self._spectator.name = None
        unknown = {"words": 0.35, "learners": 0.12, "piper": 0.5 * self._is_clear}.get(
            self.source, 0
        )
        self.enrolled = [] if rng.random() < unknown else self.people
        self._leads = rng.choice([0.02, 0.15, 0.5], p=[0.6, 0.2, 0.2])
        self._chatting = rng.choice([0, 0.1, 0.3], p=[0.55, 0.3, 0.15])  # in place of a round
        self._set_lead_ins_aside([*self.people, self._spectator])
        self._is_lone = drill not in ("", "wordplay", "ties")
        if drill == "manners":
            self._choose_manner()
        elif drill == "ties":
            self._place.slowing = self._place.knocking = self._place.gating = 0
            self._place.background = "quiet"
            self._holds = self._leads = self._chatting = 0
            self._agreeing = 1
            self.enrolled = self.people
        elif self._is_lone:
            self._place.slowing = self._place.knocking = self._place.gating = self._chatting = 0
            self._place.background = "quiet" if rng.random() < 0.8 else self._place.background
            self._leads = 0.7 if drill == "lead_ins" else 0
            self.enrolled = [] if rng.random() < 0.5 else self.enrolled

    def warm_up(self, person: Person) -> Samples:
        words = []
        for _, span in person.warm_up:
            is_calm = self._rng.random() < self._calm_warm_up
            words.append(
                self._say(*self._calm(person.voice, span) if is_calm else (person.voice, span))
            )
        scene, at = Scene(self._place, sum(map(len, words)) / RATE + 0.7 * len(words) + 0.5), 0.5
        for word in words:
            at = scene.call(word, at, person.db + self._rng.normal(0, 2.5)).end + 0.7
        return scene.recorded() * np.float32(self._scale)

    def sittings(self) -> list[Sitting]:
        """People with few takes say them again in the second."""
        is_fresh, everyone = self.source == "words", [*self.people, self._spectator]
        takes = [list(person.takes) for person in everyone]
        first = self._sitting(True)
        if self.source == "regulars":
            return [first]
        if is_fresh:
            for person, own in zip(everyone, takes, strict=True):
                person.takes = own
        return [first, self._sitting(is_fresh)]

    def warm_up_vocabulary(self) -> Vocabulary:
        words = {word for person in self.people for word, _ in person.warm_up if word}
        return Vocabulary(tuple(map(Word, sorted(words))))

    def _clear_up(self, wordplay: bool) -> None:
        """Mostly lone calls by synthetic voices, of a whole deck or of the aisles.

        No other source has long words with gaps in them, or shows how sure a clear call can be.
        """
        rng, self.source = self._rng, "piper"
        if rng.random() < 0.6:
            self._place.background = "quiet"
        said = sorted({word for one in self._stock.by_source["piper"] for word, *_ in one.words})
        nouns = rng.permutation(said)[: rng.choice([5, 55], p=[0.4, 0.6])].tolist()
        if wordplay:
            nouns = nouns[:8] + [w for w in said if " " in w or w in self._recipe["parts"]]
        elif self._drill == "one_breath":
            nouns = [noun for noun in nouns if " " not in noun]
        self._words = sorted({*nouns, *self._recipe["others"][:6]})

    def _choose_manner(self) -> None:
        """Lone calls in a quiet room: held, slowed, with a knock, or cut by a gate."""
        manner = self._rng.choice(["held", "slowed", "knocked", "gated"], p=[0.3, 0.1, 0.3, 0.3])
        self._place.background = "quiet"
        self._place.slowing = 0.7 if manner == "slowed" else 0
        self._place.knocking = 0.9 if manner == "knocked" else 0
        self._holds = 0.8 if manner == "held" else 0
        self._place.gating = 1 if manner == "gated" else 0
        if self._rng.random() < 0.7:
            self.enrolled = []

    def _choose_words(self) -> None:
        """The game's words, and the warm-up's: the same, some of them, or others."""
        rng, said = self._rng, {w for one in self._stock.by_source["words"] for w, *_ in one.words}
        words, count = rng.permutation(sorted(said)).tolist(), int(rng.integers(6, 13))
        first = rng.choice([0, count // 2, count], p=[0.7, 0.15, 0.15])
        self._words, self._warm_up_words = words[:count], words[first:][:count] or words[:4]

    def _seat(self, count: int) -> list[Person]:
        """Relatives are alike: here, one recording at two speeds, or learners of one age."""
        rng, source = self._rng, self.source
        everyone = self._stock.by_source["words" if source == "regulars" else source]
        pool = [r for r in everyone if len(_labelled(r)) >= FEWEST_TAKES[source]] or everyone
        if source == "learners":
            is_child = rng.random() < 0.6
            pool = [r for r in pool if r.is_child == is_child] or pool
        loud = rng.random() < 0.35
        is_young = source in ("regulars", "words") and not loud and rng.random() < YOUNG
        speeds = (1.12, 1.32) if is_young else (0.93, 1.08)
        if source == "raised":
            pool = [r for r in pool if not r.name.endswith("calm")] or pool
        pool = list({pool[n].person: pool[n] for n in rng.permutation(len(pool))}.values())
        people: list[Person] = []
        for number in range(count):
            name, db = f"player {number}", rng.normal(0, 2.7)
            if people and (number >= len(pool) or rng.random() < 0.12):
                kin = people[rng.integers(len(people))]
                speed = kin.voice.speed * rng.uniform(1.05, 1.14) ** rng.choice([-1, 1])
                voice = replace(kin.voice, speed=speed)
                people.append(Person(name, voice, db, kin.warm_up, list(kin.takes)))
                continue
            one = pool[number]
            voice = Voice(one, loud and len(one.tracks[True]) > 0, rng.uniform(*speeds))
            people.append(Person(name, voice, db, *self._split(voice)))
        return [people[n] for n in rng.permutation(count)]

    def _set_lead_ins_aside(self, everyone: list[Person]) -> None:
        """Some words only ever come before a call. The listener is told of a few of them."""
        words = sorted({word for one in everyone for word, _ in one.warm_up + one.takes if word})
        self._lead_ins = [word for word in words if " " not in word and self._rng.random() < 0.15]
        self._listed = [
            word for word in self._lead_ins if self._rng.random() < 0.4 + 0.3 * self._is_clear
        ]
        for one in everyone:
            one.lead_ins = [t for t in one.warm_up + one.takes if t[0] in (None, *self._lead_ins)]
            one.takes = [take for take in one.takes if take[0] not in self._lead_ins]

    def _split(self, voice: Voice) -> tuple[list[Take], list[Take]]:
        """Into the warm-up's takes and the game's, which share words where they can."""
        rng, words = self._rng, _labelled(voice.recording)
        known: list[Take] = [
            (word, (first, end)) for word, first, end in words if voice.has((first, end))
        ]
        if self._is_clear:
            known = [take for take in known if take[0] in self._words] * 2
        known = [known[n] for n in rng.permutation(len(known))]
        seen: Counter[str | None] = Counter()
        turns = [(seen.update([word]), seen[word])[1] for word, _ in known]
        if self.source == "regulars":
            order = sorted(range(len(known)), key=turns.__getitem__)
            early = [
                known[n]
                for n in order
                if known[n][0] in self._warm_up_words and 2 * turns[n] <= seen[known[n][0]] + 1
            ][:WARM_UP_CALLS]
            return early, [take for take in known if take not in early and take[0] in self._words]
        if self.source in ("words", "piper"):
            order = sorted(range(len(known)), key=lambda n: turns[n] % 2 == 0)
            count = min(WARM_UP_CALLS, round(0.55 * len(known)))
            return [known[n] for n in order[:count]], [known[n] for n in order[count:]]
        free: list[Take] = [
            (None, (first, end))
            for first, end in voice.pieces
            if end - first < 70 and not any(a < end and b > first for _, a, b in words)
        ]
        free = [free[n] for n in rng.permutation(len(free))]
        count = WARM_UP_CALLS if known else min(WARM_UP_CALLS, len(free) // 2)
        return free[:count] or known[:count], known if len(known) > 3 and free else free[count:]

    def _calm(self, voice: Voice, span: Span) -> tuple[Voice, Span]:
        """An actor really spoke calmly too, in another recording."""
        for one in self._stock.by_source["raised"]:
            if one.person == voice.recording.person and one.name.endswith("calm"):
                spans = [(first, end) for first, end in one.pieces if end - first < 70]
                return Voice(one, False, voice.speed), spans[self._rng.integers(len(spans))]
        return replace(voice, loud=False), span

    def _say(self, voice: Voice, span: Span) -> Samples:
        """Each speaker of the corpus has their own microphone, which must not give them away."""
        word = voice.say(span, self._rng)
        size = 1 << len(word).bit_length()
        toned = np.fft.irfft(np.fft.rfft(word, size) * noises.tone(size, self._tone_db, self._rng))
        return np.asarray(toned[: len(word)], np.float32)

    def _sitting(self, fresh: bool) -> Sitting:
        rng, recipe = self._rng, self._recipe
        most = recipe["rounds"] * LENGTHS.get("clear" if self._is_clear else self.source, 1)
        takes = sum(len(one.takes) for one in self.people)
        rounds = min(2 * most, takes) if self._is_lone else min(most, 1 + takes * 2 // 5)
        scene = Scene(self._place, 2 + rounds * ROUND_SECONDS)
        for at in (
            rng.uniform(0.3, 2) + ROUND_SECONDS * np.arange(rounds) + rng.uniform(0, 0.3, rounds)
        ):
            if self._drill == "noises" and rng.random() < 0.6:
                scene.noise(scene.noise(at, rng.uniform(-10, 3)) + 0.6, rng.uniform(-10, 3))
                continue
            if rng.random() < self._chatting:
                scene.conversation(at - 0.5, rng.uniform(1, 2), rng.uniform(-15, 0))
                continue
            play = self._in_one_breath if self._drill == "one_breath" else self._round
            end = play(scene, at) + rng.uniform(0.1, 0.6)
            kind, db = rng.random(), rng.uniform(-12, 2)
            if end > at + ROUND_SECONDS - 0.7:
                continue
            if kind < 0.3:
                scene.noise(end, db)
            elif kind < 0.4:
                laugher = self._spectator.voice
                scene.noise(end, db, laugher.say(laugher.pieces[0], rng))
            elif kind < 0.52:
                scene.talk(end, at + ROUND_SECONDS - end, db - 4)
        said = sorted({one.word for one in scene.events if one.word} - {UM, *self._lead_ins})
        illegal = 0.45 if self._drill == "rhymes" else 0.07
        legal = {word for word in said if " " in word or rng.random() > illegal}
        rhymes = recipe["rhymes"] | (recipe["more_rhymes"] if self._drill == "rhymes" else {})
        for word in sorted(set(said) - legal):
            legal |= set(rng.permutation(rhymes.get(word, []))[:1].tolist())
        legal = self._with_parts(legal, said)
        # Words that nobody says would teach that a word with a template is the likelier one.
        count = 0 if self.enrolled else rng.choice([0, 2, 5, 30])
        others = set(self._words or rng.permutation(recipe["others"])[:count].tolist())
        legal |= (others | set(recipe["commands"][: rng.choice([4, 8])])) - {*said, *self._lead_ins}
        lead_ins = (*recipe["lead_ins"], *self._listed)
        is_round = rng.random() < (0.3 if self._is_clear else 0.6)
        unlikely = [
            w for w in sorted(legal) if is_round and rng.random() < (0.05 if w in said else 0.8)
        ]
        vocabulary = Vocabulary(tuple(map(Word, sorted(legal))), lead_ins, frozenset(unlikely))
        events = [
            replace(one, is_call=False) if one.word in self._listed else one for one in scene.events
        ]
        return Sitting(scene.recorded() * np.float32(self._scale), events, vocabulary, fresh)

    def _with_parts(self, legal: set[str], said: list[str]) -> set[str]:
        """Make parts of what is said legal, with it or without, and phrases that it opens."""
        rng, legal = self._rng, set(legal)
        for word in said:
            is_phrase = " " in word
            parts = word.split() if is_phrase else self._recipe["parts"].get(word, [])
            if parts and rng.random() < 0.6:
                legal |= set(parts[: rng.choice([1, 2], p=[0.4, 0.6])]) - set(self._lead_ins)
                if not is_phrase and rng.random() < 0.7:
                    legal.discard(word)
            elif not parts and rng.random() < 0.03:
                legal.add(f"{word} {rng.choice(self._recipe['others'])}")
        return legal

    def _round(self, scene: Scene, at: float) -> float:
        rng, end, word = self._rng, at, None
        if rng.random() < 0.06:  # a call sign or a command
            voice = self._stock.voice("espeak", False, rng)
            text, first, last = voice.recording.words[rng.integers(len(voice.recording.words))]
            return scene.call(self._say(voice, (first, last)), at, rng.normal(0, 3), None, text).end
        callers = [self.people[n] for n in rng.permutation(len(self.people))]
        if rng.random() < 0.08:
            callers.insert(rng.choice([0, 0, 1]), self._spectator)
        callers = [person for person in callers if person.takes]
        ties = TIES
        if self._drill == "ties":
            ties = DRILLED_TIES
            del callers[2:]
        elif self._is_lone or (self._is_clear and rng.random() < 0.6):
            del callers[1:]
        for start in race(at, len(callers), rng, ties) if callers else ():
            agreeing = [one for one in callers if word and word in dict(one.takes)]
            agrees = agreeing and rng.random() < self._agreeing
            person = agreeing[0] if agrees else callers[0]
            callers.remove(person)
            db = person.db + rng.normal(0, 2.7) - 9 * (rng.random() < 0.04)
            call = self._call(scene, person, word if agrees else None, start, db)
            word, end = word or call.word, max(end, call.end)
        return end

    def _in_one_breath(self, scene: Scene, at: float) -> float:
        """A lead-in and its word as they were really said: the second has no onset of its own."""
        rng = self._rng
        person = self.people[rng.integers(len(self.people))]
        pairs = [pair for pair in _pairs(person.voice.recording) if person.voice.has(pair.span)]
        if not pairs or rng.random() < 0.2:
            return self._round(scene, at)
        lead_in, word, span, share = pairs[rng.integers(len(pairs))]
        db = person.db + rng.normal(0, 2.7)
        whole = scene.call(self._say(person.voice, span), at, db, person.name, word)
        middle = at + share * (whole.end - at)
        scene.events[-1:] = replace(whole, end=middle, word=lead_in), replace(whole, start=middle)
        if lead_in not in self._lead_ins:
            self._lead_ins.append(lead_in)
            self._listed += [lead_in] * (rng.random() < 0.8)
        return whole.end

    def _call(self, scene: Scene, person: Person, word: str | None, at: float, db: float) -> Event:
        """One word; or a phrase, a lead-in and its word, or a recital."""
        rng, kind, gap = self._rng, self._rng.random(), self._rng.triangular(-0.06, 0, 0.15)

        def take(wanted: str | None = None) -> tuple[str | None, Samples]:
            places = [n for n, one in enumerate(person.takes) if wanted in (one[0], None)]
            text, span = person.takes.pop(rng.choice(places))
            return text, self._say(person.voice, span)

        is_reciting = self._drill == "recitals"
        text, sound = take(word)
        if rng.random() < self._leads and person.lead_ins:
            other, span = person.lead_ins[rng.integers(len(person.lead_ins))]
            before, softer = self._say(person.voice, span), db - rng.uniform(-1, 6)
            if (
                self._is_clear or self._drill == "lead_ins"
            ):  # in one breath, with no fading in between
                before, gap = before[: int(rng.uniform(0.2, 0.45) * RATE)], min(gap, 0)
            at = scene.call(before, at, softer, person.name, other or UM).end + gap
        elif kind < (0.7 if is_reciting else 0.07) and text and person.takes and " " not in text:
            other, before = take()
            if kind < 0.02 and other and other != text:
                pause = np.zeros(int(rng.uniform(0, 0.3) * RATE), np.float32)
                sound, text = np.concatenate([before, pause, sound]), f"{other} {text}"
            else:
                at = scene.call(before, at, db, person.name, other).end + gap
                while person.takes and rng.random() < (0.6 if is_reciting else 0.3):
                    other, before = take()
                    at = scene.call(before, at, db, person.name, other).end + gap
        hold = rng.uniform(0.2, 1.1) * (rng.random() < self._holds)
        return scene.call(sound, at, db, person.name, text, hold)


def _labelled(recording: Recording) -> Labels:
    letters, frames = SHORTEST_WORD if recording.source == "learners" else (0, 0)
    return [(w, a, b) for w, a, b in recording.words if len(w) >= letters and b - a >= frames]


def _pairs(recording: Recording) -> list[Pair]:
    """Neighbours in a sentence, and the halves of a phrase, which is parted by its letters."""
    pairs = []
    for text, first, end in recording.words:
        if " " in text:
            lead_in, word = text.split()
            pairs.append(Pair(lead_in, word, (first, end), len(lead_in) / len(text)))
    callable_words = _labelled(recording)
    for (lead_in, first, last), (word, middle, end) in pairwise(recording.words):
        if middle - last <= ADJOINING_FRAMES and (word, middle, end) in callable_words:
            pairs.append(Pair(lead_in, word, (first, end), (middle - first) / (end - first)))
    return pairs


def _pick(options: list[str], rng: np.random.Generator) -> str:
    return options[rng.integers(len(options))] if len(options) > 1 else options[0]


def _draw(shares: Mapping[T, float], rng: np.random.Generator) -> T:
    return list(shares)[rng.choice(len(shares), p=list(shares.values()))]
