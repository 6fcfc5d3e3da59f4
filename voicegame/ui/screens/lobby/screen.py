"""Who is playing: shout or pick a picture to join, then warm up and deal."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from pygame import FRect

from voicegame.games.catalogue import GAMES
from voicegame.games.modes import Mode
from voicegame.games.wording import counted
from voicegame.hearing.calls import Heard
from voicegame.hearing.speakers.advice import readable, too_alike
from voicegame.match.bots import LEVELS
from voicegame.match.seats import Plays, Seat
from voicegame.match.warm_up import ENOUGH_CALLS
from voicegame.match.words import SIGNS, Command, seating_vocabulary
from voicegame.rules.actions import FEWEST_PLAYERS, MOST_PLAYERS
from voicegame.rules.deck import Deck
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, deal
from voicegame.session.host.welcome import Welcome
from voicegame.session.party import WAYS, Party
from voicegame.storage.profiles import Profile, list_profiles, new_profile
from voicegame.ui import status
from voicegame.ui.drawing import palette, theme
from voicegame.ui.drawing.layout import columns, grid, split_left, split_top
from voicegame.ui.input import keyboard
from voicegame.ui.input.controls import Move, Press
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.phone_mark import PHONE, draw_phone_mark
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks import decks_button, drop_deck
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.lobby.claim import ClaimScreen
from voicegame.ui.screens.lobby.modes import draw_modes
from voicegame.ui.screens.lobby.player import PlayerScreen
from voicegame.ui.screens.lobby.returning import ReturningScreen
from voicegame.ui.screens.lobby.warm_up import WarmUpScreen
from voicegame.ui.screens.phones import SHORT_ADVICE, is_unanswered, use_phones
from voicegame.ui.screens.settings import SettingsScreen
from voicegame.ui.screens.table.screen import TableScreen
from voicegame.ui.screens.table.tutorial import tutorial
from voicegame.ui.widgets import Ui

INVITATION = FRect(theme.MARGIN, 72, 1232, 40)
PICTURES = FRect(theme.MARGIN, 118, 1232, 138)
SEATS = FRect(theme.MARGIN, 272, 1232, 184)
MODES = FRect(theme.MARGIN, 472, 1232, 84)
OPTIONS = FRect(theme.MARGIN, 572, 1232, 48)
WHO = (("voice", "By voice"), ("buzzer", "By buzzer"), ("channels", "A microphone each"))


class LobbyScreen(Screen):
    """The players of the last game are seated already.

    `only` is a deck, with the words of it to ask, in place of the deck in use.
    """

    vocabulary = seating_vocabulary()

    def __init__(
        self,
        evening: Evening,
        game: str,
        hooks: Hooks,
        party: Party | None = None,
        only: tuple[Deck, Sequence[str]] | None = None,
    ) -> None:
        super().__init__()
        self.evening, self.game, self._hooks = evening, game, hooks
        self._stored = list_profiles()
        self.party = self.table = party or Party()
        for profile_id in () if party else evening.settings.last_table:
            for profile in (each for each in self._stored if each.id == profile_id):
                self.party.join(profile, WAYS[evening.settings.who])
        self._deck, self._only = only or (evening.deck(), ())
        self._pad_button = ""
        self._welcome = Welcome(evening.host, self.party)
        # A seed deals what it always has, and a table of old keeps its game until it picks another.
        usual = Mode.CLASSIC if evening.settings.last_table else Mode.QUICK
        self.mode = Mode(evening.settings.mode or usual) if hooks.seed is None else Mode.CLASSIC

    def enter(self) -> None:
        self._welcome.resume(self.evening.now())
        self._reload_deck()
        known = (each for each in self.party.profiles.values() if each.voice or each.habits.button)
        self._stored = list({each.id: each for each in (*self._stored, *known)}.values())

    def hear(self, heard: Heard) -> None:
        for word in self.evening.host.words_of_the_table(heard):
            if word == Command.READY.value and self._is_enough:
                return self._start()
            if word in self.party.free_signs and not self.party.full:
                self.evening.sounds.play("join")
                self._seat(new_profile("", word))

    def update(self) -> None:
        if self.evening.ears.can_hear:
            self._welcome.update(self.evening.now(), self._is_enough)

    def press(self, press: Press) -> bool:
        """Whoever joins with a gamepad's button calls with it too."""
        self._pad_button = press.button if press.on_pad and press.move is Move.SELECT else ""
        return False

    def leave(self) -> None:
        self.evening.host.hush()
        self.evening.ears.keep_apart(0)

    def dropped(self, path: str) -> bool:
        return not self._only and drop_deck(self.stack, self.evening, path)

    def draw(self, ui: Ui) -> None:
        evening, party = self.evening, self.party
        just = f" Just {counted(len(self._only), 'word')}" if self._only else ""
        ui.header(GAMES[self.game].rules.title + just, self.back)
        status.draw_meter(ui, evening.ears)
        if not status.draw_status(ui, evening.ears, INVITATION.inflate(0, 4)):
            more = ", and “ready” to start" * self._is_enough
            advice = SHORT_ADVICE * is_unanswered(evening.phones)
            invitation = advice or f"Shout a picture to join{more}"
            ui.canvas.text(invitation, INVITATION, theme.LARGE, bold=True)
        self._draw_pictures(ui)
        for n, place in enumerate(grid(SEATS, MOST_PLAYERS // 2, 2, 12)):
            if n < len(party.seats):
                self._draw_seat(ui, n, place)
            else:
                ui.canvas.box(place, theme.PANEL, border=3)
        deal = self.game, tuple(party.seats), evening.settings, self._deck
        if not self._only:
            draw_modes(ui, MODES, deal, self.mode, self._set_mode)
        buttons, who = split_left(OPTIONS, -420, 14)
        returning, bot, phones, settings = columns(buttons, 4, 14)
        ui.button(phones, "Use phones", partial(use_phones, self.stack, evening, party), icon=PHONE)
        known = any(profile.id not in party.stored_ids for profile in self._stored)
        known = known and not party.full
        ui.button(returning, "Played before", self._pick_returning, icon="people", enabled=known)
        add_bot = partial(party.add_bot, next(iter(LEVELS)))
        ui.button(bot, "Add a bot", add_bot, icon="bot", enabled=not party.full)
        ui.button(
            settings, "Settings", lambda: self.stack.push(SettingsScreen(evening)), icon="gear"
        )
        ui.choice(who, "Know who called", WHO, evening.settings.who, self._set_who)
        if GAMES[self.game].uses_deck and not self._only:
            decks_button(ui, FRect(190, 14, 170, 50), self.stack, evening)
        self._draw_footer(ui)

    @property
    def _is_enough(self) -> bool:
        seats = self.party.seats
        return len(seats) >= FEWEST_PLAYERS and any(not seat.bot for seat in seats)

    def _draw_pictures(self, ui: Ui) -> None:
        free = [] if self.party.full else self.party.free_signs
        for sign, place in zip(SIGNS, columns(PICTURES, len(SIGNS), 14), strict=True):
            picture, label = split_top(place.inflate(-12, -12), 96, 0)
            fill = palette.player_colour(sign) if sign in free else theme.PANEL
            ui.canvas.box(place, fill, shadow=sign in free)
            ink = theme.INK if sign in free else theme.FADED
            ui.canvas.text(sign.title(), label, theme.TEXT, ink, bold=True)
            if sign in free:
                ui.sign(sign, picture.center, 92)
                first = sign == free[0] and len(self.party.seats) < FEWEST_PLAYERS
                ui.spot(Spot(f"join {sign}", place, partial(self._join, sign), default=first))
            else:
                ui.icon("tick", picture.center, 44)
                ui.spot(Spot(f"leave {sign}", place, partial(self._unseat, sign), focusable=False))

    def _draw_seat(self, ui: Ui, index: int, place: FRect) -> None:
        seat = self.party.seats[index]
        colour = palette.player_colour(seat.sign, [each.sign for each in self.party.seats])
        ui.canvas.box(place, colour, shadow=True)
        place, switch = split_left(place, -78, 0)
        picture, words = split_left(place.inflate(-12, -12), 72, 8)
        name, about = split_top(words, 34, 0)
        ui.sign(seat.sign, picture.center, 72)
        ui.canvas.text(seat.name, name, theme.LARGE - 2, theme.INK, "left", bold=True)
        ui.canvas.paragraph(self._about(seat), about, theme.TINY + 1, theme.INK, "left")
        draw_phone_mark(ui, self.evening.phones, seat, (picture.right - 6, picture.bottom - 8))
        edit = partial(PlayerScreen, self.evening, self.party, index, self.game, self._warm_up)
        ui.spot(Spot(f"seat {index}", place, lambda: self.stack.push(edit())))
        if not seat.bot:
            flip = partial(self.party.change, index, replace(seat, little=not seat.little))
            ui.little_switch(switch.inflate(-8, -12), f"little {index}", seat.little, flip)

    def _draw_footer(self, ui: Ui) -> None:
        learn, skip, play = columns(theme.FOOTER, 3, 20)
        new = self.game not in self.evening.settings.tutorials_seen
        ui.button(learn, "New? Learn to play" if new else "How to play", self._learn, icon="book")
        enough = self._is_enough
        if cold := self._cold_seats():
            ui.button(skip, "Skip the warm-up", self._claim_microphones, enabled=enough)
        label = "Two players needed" if not enough else "Warm up and play" if cold else "Play"
        size = theme.LARGE
        ui.button(play, label, self._start, primary=True, enabled=enough, size=size, name="Play")

    def _about(self, seat: Seat) -> str:
        ways = {
            Plays.VOICE: "Needs a warm-up" if self._is_cold(seat) else "Voice known",
            Plays.BUZZER: f"Buzzer: {keyboard.label(seat.button)}",
            Plays.KEYS: f"Keys only: {keyboard.label(seat.button)}",
            Plays.CHANNEL: "Own microphone",
        }
        helps = [f"waits {seat.wait:g} s" * bool(seat.wait)]
        for each in GAMES[self.game].head_starts:
            helps += [each.badge.format(n)] if (n := getattr(seat, each.field)) else []
        way = f"Bot: {seat.bot}" if seat.bot else ways[seat.plays]
        return ", ".join(filter(None, (way, *helps)))

    def _is_cold(self, seat: Seat) -> bool:
        profile = self.party.profile(seat)
        usable = len(profile.voice) >= ENOUGH_CALLS and readable(profile.voice[0])
        return not usable or profile.device != self.evening.ears.device

    def _cold_seats(self) -> list[Seat]:
        people = [seat for seat in self.party.seats if not seat.bot]
        if len(people) < 2 or self.evening.ears.deaf:
            return []
        return [seat for seat in people if seat.plays is Plays.VOICE and self._is_cold(seat)]

    def _learn(self) -> None:
        self.stack.push(tutorial(self.evening, self.game, self._deck))

    def _reload_deck(self) -> None:
        if not self._only:
            self._deck = self.evening.deck()

    def _join(self, sign: str) -> None:
        newcomer = partial(self._seat, new_profile("", sign))
        nameless = (each for each in self._stored if each.sign == sign and not each.name)
        if known := next((each for each in nameless if each.id not in self.party.stored_ids), None):
            answers = (("That was me", partial(self._seat, known)), ("I am new", newcomer))
            message = f"Somebody has played as {known.label} before."
            self.stack.push(Dialog(self.evening.ears, "Welcome back?", message, answers, "people"))
        else:
            newcomer()

    def _seat(self, profile: Profile) -> None:
        self.party.join(profile, WAYS[self.evening.settings.who], self._pad_button)
        self._pad_button = ""
        self.focus.name = None if self.party.full else f"join {self.party.free_signs[0]}"

    def _unseat(self, sign: str) -> None:
        self.party.seats = [seat for seat in self.party.seats if seat.sign != sign]

    def _pick_returning(self) -> None:
        self.stack.push(ReturningScreen(self.party, self._stored, self._seat))

    def _set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.evening.change_settings(mode=mode.value)

    def _set_who(self, who: str) -> None:
        self.evening.change_settings(who=who)
        for n, seat in enumerate(self.party.seats):
            if seat.plays is not Plays.KEYS and not seat.bot:
                self.party.change(n, replace(seat, plays=WAYS[who], channel=None))

    def _warm_up(self, seats: list[Seat], then: Action | None = None) -> None:
        self.stack.push(WarmUpScreen(self.evening, self.party, seats, self.game, self._deck, then))

    def _start(self) -> None:
        if cold := self._cold_seats():
            self.evening.ears.keep_apart(0)
            self._warm_up(cold, self._after_the_warm_up)
        else:
            self._claim_microphones()

    def _after_the_warm_up(self) -> None:
        self.evening.in_background(partial(too_alike, self.party.voices), self._warn_of_twins)
        self._claim_microphones()

    def _warn_of_twins(self, pairs: Future[list[tuple[str, str]]]) -> None:
        for twins in pairs.result()[:1]:
            self.evening.tell(
                f"{' and '.join(twins)} sound alike, so I will often ask who called. It helps if "
                "they sit apart, or if one is set to “Press and shout” under Pause, Players."
            )

    def _claim_microphones(self) -> None:
        if any(seat.plays is Plays.CHANNEL for seat in self.party.seats):
            words = GAMES[self.game].vocabulary(self._deck)
            self.stack.push(ClaimScreen(self.evening, self.party, words, self._deal))
        else:
            self._deal()

    def _deal(self) -> None:
        self.party.remember_seats(WAYS[self.evening.settings.who])
        self.evening.change_settings(last_table=tuple(self.party.stored_ids), mode=self.mode.value)
        session = deal(
            self.evening, self.game, self.party, self._deck, self._hooks, self.mode, self._only
        )
        self.stack.push(TableScreen(session))
        self._hooks = replace(self._hooks, seed=None)
        self.focus.name = None
