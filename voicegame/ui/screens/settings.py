"""The settings. Each change takes effect and is stored at once."""

from collections.abc import Sequence
from functools import partial

from voicegame.session.evening import Evening
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks import deck_options
from voicegame.ui.widgets import ON_OFF, Ui

Row = tuple[str, str, Sequence[tuple[object, str]], str]  # field, label, options, explanation

VOLUMES = tuple((n / 10, f"{n}0%" if n else "Off") for n in range(11))
TIMERS = tuple((n, f"{n} s" if n else "Off") for n in (5, 8, 12, 20, 30, 45, 60, 0))
TIES = tuple((n, f"{n} ms") for n in (0, 30, 60, 100, 150, 250))
PACES = (("slow", "Slow"), ("normal", "Normal"), ("fast", "Fast"))
TOPICS = tuple((n, str(n)) for n in range(3, 8))
PILES = ((False, "Whole"), (True, "Short"))
WHO = (("voice", "By voice"), ("buzzer", "By buzzer"), ("channels", "A microphone each"))
NEXT_GAME = {"deck", "who", "topics", "short_pile", "strict"}
ROWS = 8

USUAL: tuple[Row, ...] = (
    ("effects_volume", "Sound effects", VOLUMES, "Everything that is sounded is also shown."),
    ("voice_volume", "Voice", VOLUMES, "The host, and the name of each card as it is laid down."),
    ("host", "Host", ON_OFF, "Says whose turn it is, the rule, and who took the round."),
    ("fullscreen", "Full screen", ON_OFF, "F11 does the same at any time."),
    ("reduce_motion", "Reduce motion", ON_OFF, "Cards appear in place and nothing flies."),
    ("pace", "Pace between rounds", PACES, "How long each verdict stays up."),
)
RARE: tuple[Row, ...] = (
    ("who", "Know who called", WHO, "Buzzers, or a microphone each, suit voices that are alike."),
    ("tie_window_ms", "Tie window", TIES, "Right calls that begin this close together tie."),
    ("checkout_seconds", "Check Out! timer", TIMERS, "With the timer off, the table can pass."),
    ("tomate_seconds", "Timer for words", TIMERS, "The two games of words. If off, you can pass."),
    ("topics", "Topics at most", TOPICS, "Alles Tomate!: three are fewer even than in Kids."),
    ("short_pile", "Pile", PILES, "Alles Tomate!: a short pile has three cards of each topic."),
    ("strict", "Strict calls", ON_OFF, "Alles Tomate!: the open card and other colours are wrong."),
)


class SettingsScreen(Screen):
    """The rare settings stand beside the others once `more` is asked for."""

    def __init__(self, evening: Evening, mid_game: bool = False, more: bool = False) -> None:
        super().__init__()
        self.evening, self._mid_game, self._shows_more = evening, mid_game, more

    def draw(self, ui: Ui) -> None:
        ui.header("Settings", self.back)
        about_decks = "Add a deck of your own under Decks, in a game's lobby."
        decks: Row = ("deck", "Deck", deck_options(self.evening), about_decks)
        left, right = (rows(side, ROWS, 14) for side in columns(theme.BODY, 2, 28))
        listed = list(zip((*USUAL, decks), left, strict=False))
        if self._shows_more:
            listed += zip(RARE, right, strict=False)
        for (name, label, options, about), place in listed:
            value = getattr(self.evening.settings, name)
            ui.choice(place, label, options, value, partial(self._set, name))
            if self.focus.current == label:
                later = " From the next game on." * (self._mid_game and name in NEXT_GAME)
                ui.canvas.text(about + later, theme.FOOTER, theme.TEXT, theme.MUTED)
        if not self._shows_more:
            ui.button(right[0], "More", partial(setattr, self, "_shows_more", True))

    def _set(self, name: str, value: object) -> None:
        self.evening.change_settings(**{name: value})
        if name == "voice_volume":
            self.evening.sounds.say("tomato")
        elif name == "effects_volume":
            self.evening.sounds.play("win")
