"""The marks that phones leave on the laptop: on a seat, and on a game that they vote for."""

from pygame import FRect

from voicegame.games.wording import counted
from voicegame.match.seats import Seat
from voicegame.phones.switch import Switch
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred
from voicegame.ui.widgets import Ui

PHONE = "📱"
STEPS = 5  # so that a steady room does not repaint it


def draw_phone_mark(
    ui: Ui, phones: Switch, seat: Seat, centre: tuple[float, float], size: float = 34
) -> None:
    """A phone, asleep while it is away. While its microphone is heard, green rises behind it."""
    phone, now = phones.phone_of(seat.profile), phones.clock()
    if phone is None:
        return
    area = centred(centre, size, size)
    ui.canvas.box(area, theme.CREAM, 6)
    if phone.feed and phone.is_heard(now):
        height = size * max(1, round(phone.feed.level * STEPS)) / STEPS
        ui.canvas.box(FRect(area.left, area.bottom - height, size, height), theme.GOOD, 6)
    ui.canvas.box(area, theme.PANEL, 6, border=2)
    ui.icon(PHONE if phone.is_present(now) else "sleep", centre, size * 0.72)


def draw_votes(ui: Ui, phones: Switch, game: str, button: FRect) -> None:
    """A tag on the top edge of the button that starts a game, if phones have voted for it."""
    if voters := phones.directory.votes.get(game):
        tag = centred(button.midtop, 124, 28)
        ui.canvas.box(tag, theme.GOOD, 14)
        ui.icon(PHONE, (tag.left + 18, tag.centery), 20)
        words = tag.inflate(-36, 0).move(12, 0)
        ui.canvas.text(counted(len(voters), "vote"), words, theme.SMALL, theme.INK, bold=True)
