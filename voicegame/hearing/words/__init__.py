"""Which word: target-speaker extraction, then Vosk with a keyword and a filler grammar."""
