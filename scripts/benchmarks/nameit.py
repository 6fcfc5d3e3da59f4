"""How often a lone right answer wins a round of Name It! at the first shout.

partybench's nouns are mixed into its homes as the cards come up, and the real listener and referee
judge them. The table plays together, with no warm-up. With --wrong, the first shout is another
card, and the figure is how often that wins all the same.
"""

import argparse
import importlib
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block, EndOfAudio
from voicegame.cli.model import model_for_terminal
from voicegame.decks.dealing import in_colours
from voicegame.hearing.words.model import SpeechModel
from voicegame.match.pacing import Phase
from voicegame.rules.deck import Deck, Item
from voicegame.session.ears import LockstepEars
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, Session, deal
from voicegame.session.party import crowd
from voicegame.storage.settings import Settings

PARTYBENCH = Path(__file__).resolve().parents[3] / "shared" / "partybench"
VOICES = PARTYBENCH / "voices"
CARDS = 49
THINKING = (0.8, 1.8)  # seconds
PATIENCE = 2.0  # after the word, for a verdict
LONGEST_ROUND = 7.0

sys.path.insert(0, str(PARTYBENCH))
parties: Any = importlib.import_module("party")
rooms: Any = importlib.import_module("room")

Takes = dict[str, list[Path]]


class Room:
    """One of partybench's tables as a source of sound, which stops after every block."""

    channels = 1

    def __init__(self, table: Any) -> None:
        self.table = table
        self._mix = table.room(CARDS * LONGEST_ROUND)
        self._first = 0
        self._is_held = False

    def say(self, take: Path, at: float) -> float:
        """Return when the word ends."""
        table = self.table
        begins = int(take.stem.partition("@")[2] or 0) * RATE // 1000
        sound = rooms.with_effort(rooms.trim(rooms.read(take)[begins:]), table.rng)
        (player,) = table.pick(table.players, 1)
        table.home.play(self._mix, sound, at, table.seats[player], table.loudness[player])
        return at + len(sound) / RATE

    def read(self, timeout: float) -> Block | None:
        self._is_held = not self._is_held
        if self._is_held:
            return None
        first, self._first = self._first, self._first + BLOCK_FRAMES
        if self._first > len(self._mix):
            raise EndOfAudio
        return Block(first, self.table.recorded(self._mix[first : self._first]).astype(np.float32))

    def close(self) -> None:
        """There is nothing to release."""


def farm(table: Any, model: SpeechModel) -> Takes:
    """The deck of the scene `nouns`."""
    words = (VOICES / "deck.txt").read_text().split()
    return {word: [VOICES / "nouns" / f"{word}.ogg"] for word in words}


def drawn(table: Any, model: SpeechModel) -> Takes:
    """Any of the same speaker's 500 words, many of them near rhymes."""
    files = [path for path in sorted((VOICES / "nouns").iterdir()) if model.knows(path.stem)]
    return {path.stem: [path] for path in table.pick(files, CARDS)}


def rhymes(table: Any, model: SpeechModel) -> Takes:
    """The short words of the evening `tomate`, in two frightened voices."""
    return {
        word: [take for player in table.players for take in table.takes(player, word)]
        for word in table.words()
    }


DECKS: dict[str, Callable[[Any, SpeechModel], Takes]] = {
    each.__name__: each for each in (farm, drawn, rhymes)
}


def play(room: Room, takes: Takes, model: SpeechModel, is_wrong: bool) -> Counter[str]:
    """Ask each card once, and count the rounds by how they went."""
    evening = Evening(LockstepEars(room, model), Settings())
    deck = Deck("nouns", in_colours([Item(word) for word in takes]))
    session = deal(evening, "nameit", crowd(), deck, Hooks(int(room.table.rng.integers(1000))))
    counts: Counter[str] = Counter()
    for _ in takes:
        _until(session, lambda: session.match.phase is Phase.OPEN)
        counts[_round(session, room, takes, is_wrong)] += 1
    evening.close()
    return counts


def _round(session: Session, room: Room, takes: Takes, is_wrong: bool) -> str:
    match, table = session.match, room.table
    card = word = match.game.answers[0]
    if is_wrong:
        (word,) = table.pick([each for each in takes if each != card], 1)
    (take,) = table.pick(takes[word], 1)
    end = room.say(take, match.now + table.rng.uniform(*THINKING))
    _until(session, lambda: match.referee is None or match.now > end + PATIENCE)
    if not (referee := match.referee):
        return "won" if match.verdict and match.verdict.decision.winners else "lost"
    if not is_wrong:
        heard = [note.call.word for note in referee.notes] or ["again"] * referee.again.asked
        print(f"  {table.background}, {take.stem}: {' '.join(heard) or 'nothing'}", file=sys.stderr)
    is_clear = any(note.call.is_clear for note in referee.notes)
    outcome = "asked" if match.question else "taken for a wrong word" if is_clear else "not heard"
    match.call(referee.open_to[0], card, match.now)  # by button, so that the card is done with
    _until(session, lambda: match.referee is None)
    return outcome


def _until(session: Session, happened: Callable[[], object]) -> None:
    while not happened() and not session.evening.ears.ended:
        session.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="*", default=list(DECKS), help=", ".join(DECKS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--tables", type=int, default=5, help="the second has talk, the fourth music"
    )
    parser.add_argument("--wrong", action="store_true")
    options = parser.parse_args()
    model = SpeechModel(model_for_terminal(None))
    for name in options.decks:
        total: Counter[str] = Counter()
        for number in range(options.tables):
            with tempfile.TemporaryDirectory() as out:
                plan = parties.Plan("nouns", players=2)
                table = parties.Party(VOICES, plan, options.seed, number, Path(out))
                total += play(Room(table), DECKS[name](table, model), model, options.wrong)
        shares = ", ".join(f"{how} {n / total.total():.1%}" for how, n in total.most_common())
        print(f"{name}: {total.total()} rounds, {shares}", flush=True)


if __name__ == "__main__":
    main()
