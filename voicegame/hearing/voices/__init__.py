"""Whose voice: `study` describes a call, and `Voices` names its caller. See docs/voices.md."""

from voicegame.hearing.voices.follow import LEAD_SECONDS, Study, study
from voicegame.hearing.voices.sample import with_word
from voicegame.hearing.voices.table import Identity, Voices, fit_voices

__all__ = ["LEAD_SECONDS", "Identity", "Study", "Voices", "fit_voices", "study", "with_word"]
