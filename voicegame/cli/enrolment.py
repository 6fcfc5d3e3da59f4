"""`--enroll`: reads the recordings that teach the players' voices."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.audio.files.sources import read_blocks
from voicegame.errors import UserError
from voicegame.hearing.detection.clip import Clip
from voicegame.hearing.enrolment import clips_of_calls, voice_of
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.spotter import Spotter
from voicegame.match.words import known_part


def enrolled_calls(
    enrolments: Sequence[str], owners: Sequence[str | None] = ()
) -> dict[str, list[Clip]]:
    """Read each `NAME=FILE` into clips of that player's calls. A name may have several."""
    calls: dict[str, list[Clip]] = {}
    for enrolment in enrolments:
        name, _, file = enrolment.partition("=")
        if not name.strip() or not file:
            raise UserError(f'--enroll takes NAME=FILE, such as Red=red.wav, not "{enrolment}".')
        sound = _read(Path(file).expanduser(), keep_channels=True)
        if sound.shape[1] < len(owners):  # other microphones than the table's teach no place
            sound = _read(Path(file).expanduser(), keep_channels=False)
        found = clips_of_calls(sound, owners)
        if not found:
            raise UserError(
                f"No calls were heard in {file}. Record {name.strip()} calling about a dozen "
                "words, with a pause after each."
            )
        calls.setdefault(name.strip(), []).extend(found)
    return calls


def _read(path: Path, keep_channels: bool) -> Samples:
    blocks = [block.samples for block in read_blocks(path, keep_channels)]
    return np.concatenate(blocks) if blocks else np.zeros((0, 1), np.float32)


def voice_samples(
    calls: Mapping[str, Sequence[Clip]], model: SpeechModel | None, vocabulary: Vocabulary
) -> dict[str, list[Voiceprint]]:
    """Describe each player's calls. With a model, the legal words among them become templates."""
    spotter = Spotter(model, known_part(vocabulary, model.knows)) if model and calls else None
    return {name: [voice_of(clip, spotter) for clip in own] for name, own in calls.items()}
