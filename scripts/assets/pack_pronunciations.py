"""Pack the CMU Pronouncing Dictionary's first reading of each word that the model knows.

python scripts/assets/pack_pronunciations.py cmudict.dict MODEL_DIR
"""

import gzip
import re
import sys
from pathlib import Path

from voicegame.decks.sound_alike import DICTIONARY
from voicegame.hearing.words.model import SpeechModel


def main() -> None:
    model = SpeechModel(sys.argv[2])
    entries = [
        re.sub(r"\d| *#.*", "", line)  # Without stress marks and comments.
        for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
        if re.match(r"[a-z-]+ ", line) and model.knows(line.split()[0])
    ]
    DICTIONARY.write_bytes(gzip.compress("\n".join(["", *entries, ""]).encode("ascii"), mtime=0))
    print(f"{len(entries)} words, {DICTIONARY.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
