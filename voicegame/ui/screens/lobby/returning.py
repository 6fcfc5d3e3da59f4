"""Players who have been here before. One who is seated is not offered again."""

from collections.abc import Callable, Sequence
from functools import partial

from voicegame.session.party import Party
from voicegame.storage.profiles import Profile
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, grid, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.widgets import Ui

ACROSS, DOWN = 6, 3


class ReturningScreen(Screen):
    def __init__(
        self, party: Party, stored: Sequence[Profile], join: Callable[[Profile], None]
    ) -> None:
        super().__init__()
        self._party, self._stored, self._join = party, stored, join
        self._page = 0

    def update(self) -> None:
        if self._party.full or not self._unseated():
            self.stack.close()

    def draw(self, ui: Ui) -> None:
        ui.header("Welcome back", self.back)
        profiles, places = self._unseated(), grid(theme.BODY, ACROSS, DOWN, 16)
        pages = max(1, -(-len(profiles) // len(places)))
        shown = profiles[self._page % pages * len(places) :]
        for profile, place in zip(shown, places, strict=False):
            ui.canvas.box(place, theme.RAISED, shadow=True)
            picture, name = split_top(place.inflate(-16, -20), 104, 4)
            ui.sign(profile.sign, picture.center, 100)
            ui.canvas.text(profile.label, name, bold=True)
            first = profile is shown[0]
            ui.spot(Spot(profile.id, place, partial(self._join, profile), default=first))
        done, more = columns(theme.FOOTER, 2, 20, widest=400)
        ui.button(done, "Done", self.back, icon="tick")
        ui.button(more, "More players", self._turn_page, enabled=pages > 1)

    def _unseated(self) -> list[Profile]:
        return [profile for profile in self._stored if profile.id not in self._party.stored_ids]

    def _turn_page(self) -> None:
        self._page += 1
