"""Pack the CMU Pronouncing Dictionary's first reading of each word that the model knows.

python scripts/assets/pack_pronunciations.py cmudict.dict MODEL_DIR
"""

import gzip
import re
import sys
from pathlib import Path

from voicegame.hearing.words.model import SpeechModel
from voicegame.match.pronunciation import DICTIONARY

# With contractions such as "they're", but without the thousands of possessives.
_WORD = re.compile(r"([a-z-]+('(t|re|ve|ll|m|d|clock))?|(it|he|she|that|what|who|there|let)'s) ")


def main() -> None:
    model = SpeechModel(sys.argv[2])
    entries = [
        re.sub(r"\d| *#.*", "", line)  # Without stress marks and comments.
        for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
        if _WORD.match(line) and model.knows(line.split()[0])
    ]
    DICTIONARY.write_bytes(gzip.compress("\n".join(["", *entries, ""]).encode("ascii"), mtime=0))
    print(f"{len(entries)} words, {DICTIONARY.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
