"""The QR code that phones join by, who has joined, and what to try if nobody can."""

import io
from functools import lru_cache, partial

import pygame
from pygame import FRect

from voicegame.errors import UserError
from voicegame.hearing.calls import Heard
from voicegame.match.seats import Seat
from voicegame.phones.directory import Phone
from voicegame.phones.limits import MOST_PHONES
from voicegame.phones.switch import SWITCHED_OFF, Switch
from voicegame.session.evening import Evening
from voicegame.session.game_session import Session
from voicegame.session.party import Party
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, grid, rows, split_left, split_top
from voicegame.ui.phone_mark import draw_phone_mark
from voicegame.ui.screen import Screen, Stack
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.phone_art import PhoneArt
from voicegame.ui.widgets import Ui

CODE = FRect(theme.MARGIN, 88, 490, 490)
ADDRESS = FRect(theme.MARGIN, 586, 490, 36)
SIDE = FRect(540, 88, 716, 530)
ADVICE_AFTER = 30.0
STEPS = (
    "1. Put the phone on the same Wi-Fi as this computer.\n"
    "2. Point its camera at the code, and open the link.\n"
    "3. Pick a picture. There is nothing to install."
)
ADVICE = (
    "Use the same Wi-Fi as this computer: not mobile data, a guest network or a VPN.",
    "Let the game through this computer's firewall. If you cancelled its question, allow Python or "
    "voicegame in the firewall's settings.",
    "Try “Another address”, if this computer has several.",
    "Some routers keep their devices apart. Turn on one phone's hotspot, put everybody on it, and "
    "press “Another address”.",
)
SHORT_ADVICE = "No phone yet? Try the same Wi-Fi, the firewall, another address or a hotspot."


def use_phones(stack: Stack, evening: Evening, table: Party | Session) -> None:
    """Turn phones on, if they are not, and show the code."""
    try:
        evening.phones.turn_on(PhoneArt())
    except UserError as error:
        stack.push(Dialog(evening.ears, "Phones cannot join", str(error)))
    else:
        stack.push(PhonesScreen(evening, table, stack[-1]))


def is_unanswered(phones: Switch) -> bool:
    """Whether the code has been on offer for a while, and nobody has joined."""
    is_overdue = phones.clock() - phones.on_since > ADVICE_AFTER
    return bool(phones.url) and is_overdue and not phones.directory.has_had_a_phone


class PhonesScreen(Screen):
    """A lobby `below` goes on listening, so that people can shout to join and to start."""

    def __init__(self, evening: Evening, table: Party | Session, below: Screen) -> None:
        super().__init__()
        self.evening, self.table, self._phones = evening, table, evening.phones
        self._party = table.party if isinstance(table, Session) else table
        self._lobby = below if isinstance(table, Party) else None
        self.vocabulary = below.vocabulary
        self._was_shown = False

    def enter(self) -> None:
        if self._was_shown:  # the game that was started from here is over
            self.stack.close()
        self._was_shown = True

    def hear(self, heard: Heard) -> None:
        if self._lobby:
            self._lobby.hear(heard)

    def draw(self, ui: Ui) -> None:
        ui.header("Scan to join", self.back)
        url = self._phones.url or ""
        ui.canvas.image(partial(qr_code, url), CODE.center, CODE.width)
        ui.canvas.text(url, ADDRESS, theme.SMALL, theme.MUTED)
        if is_unanswered(self._phones):
            self._draw_advice(ui)
        else:
            steps, guests = split_top(SIDE, 150, 20)
            ui.canvas.paragraph(STEPS, steps, theme.TEXT + 2, align="left")
            self._draw_guests(ui, guests)
        off, other, done = columns(theme.FOOTER, 3, 20)
        ui.button(off, "Switch phones off", self._turn_off, icon="cross")
        ui.button(other, "Another address", self._move, enabled=not self._phones.place.host)
        ui.button(done, "Done", self.back, primary=True, size=theme.LARGE)

    def _draw_advice(self, ui: Ui) -> None:
        title, rest = split_top(SIDE, 44)
        ui.canvas.text("Nobody has joined yet", title, theme.LARGE, theme.GOLD, "left", bold=True)
        for advice, place in zip(ADVICE, rows(rest, len(ADVICE)), strict=True):
            ui.canvas.box(place, theme.PANEL)
            ui.canvas.paragraph(advice, place.inflate(-32, -12), theme.TEXT - 1, align="left")

    def _draw_guests(self, ui: Ui, area: FRect) -> None:
        pairs = ((seat, self._phones.phone_of(seat.profile)) for seat in self._party.seats)
        guests = [(seat, phone) for seat, phone in pairs if phone]
        for n, place in enumerate(grid(area, 2, MOST_PHONES // 2)):
            ui.canvas.box(place, theme.PANEL, border=0 if n < len(guests) else 3)
            if n < len(guests):
                self._draw_guest(ui, *guests[n], place)

    def _draw_guest(self, ui: Ui, seat: Seat, phone: Phone, place: FRect) -> None:
        picture, rest = split_left(place.inflate(-16, -12), 64, 8)
        rest, button = split_left(rest, -96, 8)
        name, mark = split_top(rest.inflate(0, -2), 32, 2)
        if phone.is_claimed:
            refuse = split_left(mark, -74, 4)[0].inflate(0, 6)
            label = f"refuse {seat.name}"
            ui.button(refuse, "Refuse", phone.refuse, size=theme.SMALL, name=label)
        ui.sign(seat.sign, picture.center, 64)
        ui.canvas.text(seat.name, name, align="left", bold=True)
        draw_phone_mark(ui, self._phones, seat, (mark.right - 20, mark.centery))
        remove = partial(self._phones.directory.remove, phone)
        label = f"remove {seat.name}"
        ui.button(button.inflate(0, -24), "Remove", remove, size=theme.SMALL, name=label)

    def _turn_off(self) -> None:
        self._phones.turn_off(SWITCHED_OFF)
        self.stack.close()

    def _move(self) -> None:
        address = self._phones.other_address()
        if address is None:
            return self.evening.tell("This computer has no other address. Try a hotspot.")
        try:
            self._phones.move_to(address)
        except UserError as error:
            self.stack.replace(Dialog(self.evening.ears, "Phones cannot join", str(error)))


@lru_cache(maxsize=2)
def qr_code(url: str, pixels: int) -> pygame.Surface:
    """Every module has the same whole number of pixels, which a camera reads best."""
    import segno  # slow to load

    code, file = segno.make_qr(url, error="m"), io.BytesIO()
    code.save(file, kind="png", scale=max(1, pixels // int(code.symbol_size()[0])))
    file.seek(0)
    return pygame.image.load(file, "png")
