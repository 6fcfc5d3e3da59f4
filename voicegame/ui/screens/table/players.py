"""The players of a paused game: join, sit out, warm up again, mark a little one, or leave."""

from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from voicegame.hearing.calls import Heard
from voicegame.match.roster import TOGETHER
from voicegame.match.seats import Plays, Seat
from voicegame.match.words import Command, seating_vocabulary
from voicegame.session.game_session import Session
from voicegame.storage.profiles import Habits, Profile, new_profile
from voicegame.ui.drawing import palette, theme
from voicegame.ui.drawing.layout import columns, rows, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.phone_mark import PHONE
from voicegame.ui.screen import Screen
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.lobby.player import WAITS, ways_to_call
from voicegame.ui.screens.lobby.returning import ReturningScreen
from voicegame.ui.screens.lobby.warm_up import WarmUpScreen
from voicegame.ui.screens.phones import use_phones
from voicegame.ui.widgets import Ui

HINT = FRect(theme.MARGIN, 70, 1232, 34)
BODY = FRect(theme.MARGIN, 114, 1232, 590)
MORE = FRect(190, 14, 130, 50)
PHONES = FRect(1056, 14, 200, 50)
HOW = "Shout a picture to join, to sit out or to come back. Then say “ready”."


class TablePlayersScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.evening, self._match, self._party = session.evening, session.match, session.party
        self._session = session
        self._is_little = self._shows_more = False
        self._party.read_profiles()
        self.vocabulary = seating_vocabulary(seat.sign for seat in self._match.seats)
        self.evening.host.say("players", over=(Command.READY.value,))

    def enter(self) -> None:
        self._free = self._session.free_signs

    def hear(self, heard: Heard) -> None:
        seats = {seat.sign: seat for seat in self._match.seats if not seat.bot}
        for word in self.evening.host.words_of_the_table(heard)[:1]:
            if word == Command.READY.value:
                self.stack.close()
                self._match.ready()
            elif word in seats:
                self._sit_out(seats[word])
            elif word in self._free:
                self._join_as(word)

    def update(self) -> None:
        self._match.advance(self.evening.now())
        self._session.keep()
        if self._match.game.over:
            self.stack.close()

    def draw(self, ui: Ui) -> None:
        ui.header("Players", self.back)
        ui.canvas.text(HOW * self.evening.ears.can_hear, HINT, theme.TEXT, theme.MUTED)
        seats = self._match.seats
        area, newcomers = split_top(BODY, -96, 20) if self._free else (BODY, None)
        for seat, row in zip(seats, rows(area, len(seats), 14, tallest=64), strict=True):
            self._draw_seat(ui, seat, row)
        if newcomers:
            self._draw_newcomers(ui, newcomers)
        phones = partial(use_phones, self.stack, self.evening, self._session)
        ui.button(PHONES, "Use phones", phones, icon=PHONE)
        if not self._shows_more:
            ui.button(MORE, "More", partial(setattr, self, "_shows_more", True))

    def _draw_seat(self, ui: Ui, seat: Seat, row: FRect) -> None:
        roster = self._party.roster
        ui.canvas.box(row, theme.SHADOW, 12)
        ui.canvas.box(split_left(row, 270)[0], palette.seat_colour(seat, roster), 12)
        picture, row = split_left(row, 64, 4)
        name, row = split_left(row, 196, 18)
        egg, row = split_left(row, 60)
        row, remove = split_left(row, -110)
        row, rest = split_left(row, -130)
        rare, warm_up = split_left(row, -116)
        ui.sign(seat.sign, picture.center, min(picture.height - 4, 54))
        if len(roster.teams) > TOGETHER:
            name, badge = split_left(name, -32, 2)
            ui.icon(palette.TEAM_PICTURES[seat.team], badge.center, 32)
        ui.canvas.text(seat.name, name, theme.TEXT, theme.INK, "left", bold=True)
        if not seat.bot:
            flip = partial(self._match.mark_little, seat.name, not seat.little)
            ui.little_switch(egg, f"little {seat.name}", seat.little, flip)
            self._draw_rare(ui, seat, rare)
        if self._can_warm_up(seat):
            ui.button(warm_up, "Warm up", partial(self._warm_up, seat), name=f"warm {seat.name}")
        if is_away := seat.name in self._match.game.away:
            ui.icon("sleep", (picture.right - 14, picture.centery + 14), 28)
        if is_away or self._match.may_sit_out(seat.name):
            label, toggle = "Come back" if is_away else "Sit out", partial(self._sit_out, seat)
            ui.button(rest, label, toggle, name=f"sit out {seat.name}")
        if len(roster.seats) > 1:
            ui.button(remove, "Remove", partial(self._remove, seat), name=f"remove {seat.name}")

    def _draw_rare(self, ui: Ui, seat: Seat, area: FRect) -> None:
        plays, wait = split_left(area, 290)
        if self._shows_more or seat.plays is not Plays.VOICE:
            change = partial(self._change, seat, "plays")
            ui.choice(plays, "Plays", ways_to_call(seat), seat.plays, change, seat.name)
        else:
            about = "Little one" if seat.little else ""
            ui.canvas.text(about, plays, theme.TEXT - 2, theme.GOLD, "left", bold=True)
        if self._shows_more or seat.wait:
            change = partial(self._change, seat, "wait")
            ui.choice(wait, "Waits", WAITS, seat.wait, change, seat.name)

    def _draw_newcomers(self, ui: Ui, area: FRect) -> None:
        area, returning = split_left(area, -230)
        area, switch = split_left(area, -80)
        for sign, place in zip(self._free, columns(area, len(self._free), widest=150), strict=True):
            ui.canvas.box(place, palette.player_colour(sign), shadow=True)
            picture, label = split_top(place.inflate(-8, -8), 64, 0)
            ui.sign(sign, picture.center, 62)
            ui.canvas.text(sign.title(), label, theme.SMALL + 1, theme.INK, bold=True)
            ui.spot(Spot(f"join {sign}", place, partial(self._join_as, sign)))
        flip = partial(setattr, self, "_is_little", not self._is_little)
        ui.little_switch(switch, "little", self._is_little, flip)
        known = bool(self._party.absent)
        ui.button(returning, "Played before", self._pick_returning, icon="people", enabled=known)

    def _can_warm_up(self, seat: Seat) -> bool:
        return bool(seat.profile) and seat.plays is Plays.VOICE and self.evening.ears.can_hear

    def _pick_returning(self) -> None:
        def join(profile: Profile) -> None:
            self.stack.close()
            self._join(profile)

        self.stack.push(ReturningScreen(self._party, join))

    def _join_as(self, sign: str) -> None:
        self._join(replace(new_profile("", sign), habits=Habits(little=self._is_little)))

    def _join(self, profile: Profile) -> None:
        self._session.join(profile)
        if not self._party.roster.is_seated(profile.id):  # a phone took the last seat
            return
        seat = self._party.roster.seat(profile.id)
        self._free, self._is_little = self._session.free_signs, False
        if self._can_warm_up(seat) and not (profile.voice or self._match.game.together):
            self._warm_up(seat)
        else:
            self.evening.host.say("has_joined", [seat.sign], over=(Command.READY.value,))

    def _sit_out(self, seat: Seat) -> None:
        is_away = seat.name in self._match.game.away
        if is_away or self._match.may_sit_out(seat.name):
            self._match.sit_out(seat.name, not is_away)
            line = "is_back" if is_away else "sits_out"
            self.evening.host.say(line, [seat.sign], over=(Command.READY.value,))

    def _change(self, seat: Seat, field: str, value: Any) -> None:
        self._party.roster.change(seat.id, **{field: value})

    def _warm_up(self, seat: Seat) -> None:
        game = self._match.game
        self.stack.push(WarmUpScreen(self.evening, self._party, [seat], game.key, game.deck, None))

    def _remove(self, seat: Seat) -> None:
        answers = (("Keep playing", None), ("Remove", partial(self._match.remove, seat.name)))
        message = "They leave this game, and the others play on."
        self.stack.push(
            Dialog(self.evening.ears, f"Remove {seat.name}?", message, answers, "people")
        )
