"""A microphone each: every player claims theirs by shouting into it."""

from pygame import FRect

from voicegame.hearing.calls import Heard
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match.seats import Plays, Seat
from voicegame.session.evening import Evening
from voicegame.session.party import Party
from voicegame.ui import status
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_top
from voicegame.ui.input.focus import Action
from voicegame.ui.screen import Screen
from voicegame.ui.widgets import Ui

HAND_OVER = 1.0
MICROPHONES = FRect(theme.MARGIN, 400, 1232, 210)


class ClaimScreen(Screen):
    def __init__(
        self, evening: Evening, party: Party, vocabulary: Vocabulary, then: Action
    ) -> None:
        super().__init__()
        self.evening = evening
        self._party, self.vocabulary, self._then = party, vocabulary, then
        self._claimers = [seat for seat in party.seats if seat.plays is Plays.CHANNEL]
        self._owners: dict[int, Seat] = {}  # by channel
        self._since = evening.now() + HAND_OVER
        self._advice = ""
        evening.ears.keep_apart(len(self._claimers))

    @property
    def _enough(self) -> bool:
        return self.evening.ears.source.channels >= len(self._claimers)

    def hear(self, heard: Heard) -> None:
        for shout in heard.shouts:
            if shout.start < self._since or not self._enough:
                continue
            if shout.channel in self._owners:
                owner = self._owners[shout.channel].name
                self._advice = f"That microphone is {owner}'s. Take another, and hold it close."
            elif len(self._owners) < len(self._claimers):
                self._owners[shout.channel] = self._claimers[len(self._owners)]
                self._since, self._advice = shout.end + HAND_OVER, ""

    def update(self) -> None:
        if len(self._owners) == len(self._claimers) and self.evening.now() > self._since:
            for channel, seat in self._owners.items():
                if self._party.roster.is_seated(seat.id):
                    self._party.roster.change(seat.id, channel=channel)
            self.stack.close()
            self._then()

    def draw(self, ui: Ui) -> None:
        ears = self.evening.ears
        ui.header("Whose microphone is whose?", self.back)
        status.draw_meter(ui, ears)
        seat = self._claimers[min(len(self._owners), len(self._claimers) - 1)]
        ui.sign(seat.sign, (theme.STAGE.centerx, 190), 180)
        call = f"{seat.name}, shout into your microphone!"
        ui.canvas.text(call, FRect(90, 296, 1100, 70), 50, bold=True)
        for channel, place in enumerate(columns(MICROPHONES, ears.source.channels, widest=200)):
            ui.canvas.box(place, theme.PANEL)
            picture, label = split_top(place.inflate(-16, -30), 120)
            if channel in self._owners:
                ui.sign(self._owners[channel].sign, picture.center, 110)
            else:
                ui.icon("microphone", picture.center, 100)
            ui.canvas.text(f"Microphone {channel + 1}", label)
        too_few = (
            f"This device has {ears.source.channels} of the {len(self._claimers)} channels "
            "that you need. Pick another under Microphone, or play by voice or buzzer."
        )
        if not status.draw_status(ui, ears, theme.FOOTER):
            advice = self._advice if self._enough else too_few
            ui.canvas.paragraph(advice, theme.FOOTER, theme.TEXT, theme.GOLD)
