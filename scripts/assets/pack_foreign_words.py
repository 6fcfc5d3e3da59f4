"""Pack the everyday words of other languages that are rare in English, from wordfreq.

python scripts/assets/pack_foreign_words.py
"""

import gzip

from wordfreq import top_n_list, zipf_frequency

from voicegame.decks.language import FOREIGN_WORDS

WORDS_OF = {
    **dict.fromkeys(("de", "es", "fr", "it"), 15000),
    **dict.fromkeys(("nl", "pl", "pt", "tr"), 7000),
    **dict.fromkeys(("cs", "da", "fi", "hu", "id", "nb", "ro", "sv"), 3000),
}
# On the Zipf scale, where one more is ten times as frequent.
LEAD, EVERYDAY_ENGLISH = 1.0, 3.7


def main() -> None:
    words = {
        word
        for language, count in WORDS_OF.items()
        for word in top_n_list(language, count)
        if word.isascii() and word.isalpha() and len(word) > 2
        if zipf_frequency(word, "en") < min(EVERYDAY_ENGLISH, zipf_frequency(word, language) - LEAD)
    }
    FOREIGN_WORDS.write_bytes(gzip.compress("\n".join(sorted(words)).encode("ascii"), mtime=0))
    print(f"{len(words)} words, {FOREIGN_WORDS.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
