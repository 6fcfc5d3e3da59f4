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


def draw_phone_mark(ui: Ui, phones: Switch, seat: Seat, centre: tuple[float, float]) -> None:
    """A phone; asleep while it is away; and with a meter while its microphone is heard."""
    phone, now = phones.phone_of(seat.profile), phones.clock()
    if phone is None:
        return
    feed = phone.feed if phone.is_heard(now) else None
    area = centred(centre, 32, 32)
    area = FRect(area.left - 36, area.top, 68, area.height) if feed else area
    ui.canvas.box(area.inflate(4, 4), theme.PANEL, 18)
    ui.canvas.box(area, theme.CREAM, 16)
    ui.icon(PHONE if phone.is_present(now) else "sleep", centre, 24)
    if feed:
        bar = centred((area.left + 25, area.centery), 32, 12)
        ui.canvas.bar(bar, max(1, round(feed.level * STEPS)) / STEPS, theme.GOOD, theme.PANEL)


def draw_votes(ui: Ui, phones: Switch, game: str, button: FRect) -> None:
    """A tag on the top edge of the button that starts a game, if phones have voted for it."""
    if voters := phones.roster.votes.get(game):
        tag = centred(button.midtop, 124, 28)
        ui.canvas.box(tag, theme.GOOD, 14)
        ui.icon(PHONE, (tag.left + 18, tag.centery), 20)
        words = tag.inflate(-36, 0).move(12, 0)
        ui.canvas.text(counted(len(voters), "vote"), words, theme.SMALL, theme.INK, bold=True)
