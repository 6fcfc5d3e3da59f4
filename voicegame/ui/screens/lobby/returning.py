"""Players who have been here before. One who is seated is not offered again."""

from collections.abc import Callable
from functools import partial

from voicegame.session.party import Party
from voicegame.storage.profiles import Profile
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, grid, split_top
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.screen import Screen
from voicegame.ui.widgets import Ui

ACROSS, DOWN = 6, 3


class ReturningScreen(Screen):
    """It closes when there is nobody left to add."""

    def __init__(
        self, party: Party, join: Callable[[Profile], None], add_bot: Action | None = None
    ) -> None:
        super().__init__()
        self._party, self._join, self._add_bot = party, join, add_bot
        self._page = 0

    def update(self) -> None:
        if self._party.roster.is_full or not (self._party.absent or self._add_bot):
            self.stack.close()

    def draw(self, ui: Ui) -> None:
        ui.header("Who else is playing?", self.back)
        profiles, places = self._party.absent, grid(theme.BODY, ACROSS, DOWN, 16)
        pages = max(1, -(-len(profiles) // len(places)))
        shown = profiles[self._page % pages * len(places) :]
        for profile, place in zip(shown, places, strict=False):
            ui.canvas.box(place, theme.RAISED, shadow=True)
            picture, name = split_top(place.inflate(-16, -20), 104, 4)
            ui.sign(profile.sign, picture.center, 100)
            ui.canvas.text(profile.label, name, bold=True)
            first = profile is shown[0]
            ui.spot(Spot(profile.id, place, partial(self._join, profile), default=first))
        if not profiles:
            ui.canvas.text("Everybody who has played before is seated.", theme.BODY)
        done, bot, more = columns(theme.FOOTER, 3, 20)
        ui.button(done, "Done", self.back, icon="tick")
        if self._add_bot:
            ui.button(bot, "Add a bot", partial(self._add, self._add_bot), icon="bot")
        if pages > 1:
            ui.button(more, "More players", self._turn_page)

    def _add(self, add_bot: Action) -> None:
        self.stack.close()
        add_bot()

    def _turn_page(self) -> None:
        self._page += 1
