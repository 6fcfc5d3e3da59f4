"""Who is playing: shout or pick a picture to join, then warm up and deal."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from pygame import FRect

from voicegame.games.catalogue import GAMES, offered
from voicegame.games.modes import Mode
from voicegame.games.wording import counted
from voicegame.hearing.calls import Heard
from voicegame.hearing.speakers.advice import readable, too_alike
from voicegame.match.bots import LEVELS
from voicegame.match.seats import Plays, Seat, teams_of
from voicegame.match.warm_up import ENOUGH_CALLS
from voicegame.match.words import SIGNS, Command, seating_vocabulary
from voicegame.rules.actions import FEWEST_PLAYERS
from voicegame.rules.deck import Deck
from voicegame.rules.game import side_of
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, deal
from voicegame.session.host.welcome import Welcome
from voicegame.session.party import WAYS, Party, crowd
from voicegame.storage.profiles import Profile, new_profile
from voicegame.ui import status
from voicegame.ui.drawing import palette, theme
from voicegame.ui.drawing.layout import columns, split_left, split_top
from voicegame.ui.input.controls import Move, Press
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.phone_mark import PHONE
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks import decks_button, drop_deck
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.lobby.choices import team_choices, ways_to_play
from voicegame.ui.screens.lobby.claim import ClaimScreen
from voicegame.ui.screens.lobby.player import PlayerScreen
from voicegame.ui.screens.lobby.returning import ReturningScreen
from voicegame.ui.screens.lobby.seats import draw_seats
from voicegame.ui.screens.lobby.warm_up import WarmUpScreen
from voicegame.ui.screens.phones import SHORT_ADVICE, is_unanswered, use_phones
from voicegame.ui.screens.settings import SettingsScreen
from voicegame.ui.screens.table.screen import TableScreen
from voicegame.ui.screens.table.tutorial import tutorial
from voicegame.ui.widgets import Ui

DECKS = FRect(190, 14, 170, 50)
INVITATION = FRect(theme.MARGIN, 72, 1232, 40)
PICTURES = FRect(theme.MARGIN, 118, 1232, 138)
TIP = FRect(theme.MARGIN, 478, 1232, 30)
CHOICES = FRect(theme.MARGIN, 514, 1232, 100)
ABOUT_THE_EGG = "Is a small child playing? Click their egg, and the others wait for them."


class LobbyScreen(Screen):
    """A view of the evening's party. At first that is the table which played last.

    `only` is a deck, with the words of it to ask, in place of the deck in use.
    """

    vocabulary = seating_vocabulary()

    def __init__(
        self,
        evening: Evening,
        game: str,
        hooks: Hooks,
        only: tuple[Deck, Sequence[str]] | None = None,
    ) -> None:
        super().__init__()
        self.evening, self.game, self._hooks = evening, game, hooks
        self.party = self.table = evening.party
        self.roster = self.party.roster
        self.party.refresh()
        absent = {} if self.party.seats else {each.id: each for each in self.party.absent}
        for profile in filter(None, map(absent.get, evening.settings.last_table)):
            self.party.join(profile)
        self._deck, self._only = only or (evening.deck(), ())
        self._pad_button = ""
        self._welcome = Welcome(evening.host, self.party)
        # A seed deals what it always has, and a table of old keeps its game until it picks another.
        usual = Mode.CLASSIC if evening.settings.last_table else Mode.QUICK
        self._wish = Mode(evening.settings.mode or usual) if hooks.seed is None else Mode.CLASSIC

    @property
    def mode(self) -> Mode:
        """The way on offer that the table's choice comes to."""
        if self._only:
            return self._wish
        _, stands_for = ways_to_play(self.game, self.party.seats, self.evening.settings, self._deck)
        return stands_for[self._wish]

    def enter(self) -> None:
        self._welcome.resume(self.evening.now())
        if not self._only:
            self._take_deck(self.evening.deck())
        self.party.play_by(WAYS[self.evening.settings.who])

    def hear(self, heard: Heard) -> None:
        for word in self.evening.host.words_of_the_table(heard):
            if word == Command.READY.value and self.roster.is_enough:
                return self._start()
            if word in self.roster.free_signs and not self.roster.is_full:
                self.evening.sounds.play("join")
                self._seat(new_profile("", word))

    def update(self) -> None:
        if self.evening.ears.can_hear:
            self._welcome.update(self.evening.now(), self.roster.is_enough)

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
        evening, roster = self.evening, self.roster
        just = f" Just {counted(len(self._only), 'word')}" if self._only else ""
        ui.header(GAMES[self.game].rules.title + just, self.back)
        status.draw_meter(ui, evening.ears)
        if not status.draw_status(ui, evening.ears, INVITATION.inflate(0, 4)):
            more = ", and “ready” to start" * roster.is_enough
            advice = SHORT_ADVICE * is_unanswered(evening.phones)
            invitation = advice or f"Shout a picture to join{more}"
            ui.canvas.text(invitation, INVITATION, theme.LARGE, bold=True)
        self._draw_pictures(ui)
        draw_seats(ui, roster, evening.phones, self._edit, self._add)
        if roster.is_enough and not any(seat.little for seat in roster.seats):
            ui.canvas.text(ABOUT_THE_EGG, TIP, theme.SMALL + 1, theme.MUTED)
        way, teams = columns(CHOICES, 2, 20)
        if not self._only:
            ways, _ = ways_to_play(self.game, roster.seats, evening.settings, self._deck)
            ui.tile(way, "Way to play", ways, self.mode, self._set_mode)
        ui.tile(teams, "Teams", team_choices(roster), len(roster.teams), roster.make_teams)
        if GAMES[self.game].uses_deck and not self._only:
            decks_button(ui, DECKS, self.stack, evening)
        self._draw_footer(ui)

    def _draw_pictures(self, ui: Ui) -> None:
        free = [] if self.roster.is_full else self.roster.free_signs
        owners = {seat.sign: seat.id for seat in self.roster.seats}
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
            elif sign in owners:
                ui.icon("tick", picture.center, 44)
                leave = partial(self.roster.leave, owners[sign])
                ui.spot(Spot(f"leave {sign}", place, leave, focusable=False))

    def _draw_footer(self, ui: Ui) -> None:
        evening, enough = self.evening, self.roster.is_enough
        others, play = split_left(theme.FOOTER, -440, 20)
        learn, phones, more = columns(others, 3, 14)
        is_new = self.game not in evening.settings.tutorials_seen
        ui.button(learn, "Learn to play" if is_new else "How to play", self._learn, icon="book")
        connect = partial(use_phones, self.stack, evening, self.party)
        ui.button(phones, "Use phones", connect, icon=PHONE)
        settings = partial(SettingsScreen, evening, more=True)
        ui.button(more, "More", lambda: self.stack.push(settings()), icon="gear")
        if not self.party.seats:
            together = partial(self._deal_to, crowd())
            ui.button(play, "Play all together", together, icon="people", size=theme.LARGE)
            return
        label = "Play" if enough else "Two players needed"
        size = theme.TITLE if enough else theme.TEXT
        ui.button(play, label, self._start, primary=True, enabled=enough, size=size, name="Play")

    def _take_deck(self, deck: Deck) -> None:
        """A newly chosen deck may suit another game better."""
        is_new, self._deck = deck.name != self._deck.name, deck
        best = GAMES[offered(deck)[0]]
        if is_new and best.suits(deck) and best.rules.key != self.game:
            switch = partial(setattr, self, "game", best.rules.key)
            stay = f"Stay with {GAMES[self.game].rules.title}"
            answers = ((f"Play {best.rules.title}", switch), (stay, None))
            title = f"{best.rules.title} suits this deck"
            self.stack.push(Dialog(self.evening.ears, title, f"{best.about}.", answers, best.icon))

    def _is_cold(self, seat: Seat) -> bool:
        profile = self.party.profile(seat)
        usable = len(profile.voice) >= ENOUGH_CALLS and readable(profile.voice[0])
        return not usable or profile.device != self.evening.ears.device

    def _cold_seats(self) -> list[Seat]:
        """Nobody warms up if all the people are on one side, since none need be told apart."""
        people = [seat for seat in self.party.seats if not seat.bot]
        if len({seat.team or seat.id for seat in people}) < 2 or self.evening.ears.deaf:
            return []
        return [seat for seat in people if seat.plays is Plays.VOICE and self._is_cold(seat)]

    def _learn(self) -> None:
        self.stack.push(tutorial(self.evening, self.game, self._deck))

    def _edit(self, seat: Seat) -> None:
        self.stack.push(PlayerScreen(self.evening, seat.id, self._warm_up))

    def _add(self) -> None:
        add_bot = partial(self.party.add_bot, next(iter(LEVELS)))
        self.stack.push(ReturningScreen(self.party, self._seat, add_bot))

    def _join(self, sign: str) -> None:
        newcomer = partial(self._seat, new_profile("", sign))
        if known := next((p for p in self.party.absent if p.sign == sign and not p.name), None):
            answers = (("That was me", partial(self._seat, known)), ("I am new", newcomer))
            message = f"Somebody has played as {known.label} before."
            self.stack.push(Dialog(self.evening.ears, "Welcome back?", message, answers, "people"))
        else:
            newcomer()

    def _seat(self, profile: Profile) -> None:
        self.party.join(profile, self._pad_button)
        self._pad_button = ""
        self.focus.name = None if self.roster.is_full else f"join {self.roster.free_signs[0]}"

    def _set_mode(self, mode: Mode) -> None:
        self._wish = mode
        self.evening.change_settings(mode=mode.value)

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
        teams = teams_of(self.party.seats)
        rivals = [(a, b) for a, b in pairs.result() if b not in side_of(a, teams)]
        for twins in rivals[:1]:
            self.evening.tell(
                f"{' and '.join(twins)} sound alike, so I will often have to guess. It helps if "
                "they sit apart, or play in one team."
            )

    def _claim_microphones(self) -> None:
        if any(seat.plays is Plays.CHANNEL for seat in self.party.seats):
            words = GAMES[self.game].vocabulary(self._deck)
            self.stack.push(ClaimScreen(self.evening, self.party, words, self._deal))
        else:
            self._deal()

    def _deal(self) -> None:
        if not self.roster.is_enough:  # somebody has left on their phone meanwhile
            return
        self.party.save()
        self.evening.change_settings(last_table=tuple(self.party.stored_ids), mode=self._wish.value)
        self._deal_to(self.party)

    def _deal_to(self, party: Party) -> None:
        session = deal(
            self.evening, self.game, party, self._deck, self._hooks, self.mode, self._only
        )
        self.stack.push(TableScreen(session))
        self._hooks = replace(self._hooks, seed=None)
        self.focus.name = None
