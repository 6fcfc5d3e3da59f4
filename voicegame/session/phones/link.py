"""Once a frame, hands the phones' presses to the table and the table's state to the phones."""

from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from voicegame.games.catalogue import GAMES
from voicegame.hearing.calls import Heard
from voicegame.match import news
from voicegame.match.news import News
from voicegame.match.pacing import Phase
from voicegame.match.presses import PRESS_AFTER_SHOUT
from voicegame.match.seats import Plays
from voicegame.phones.limits import LONGEST_WAIT
from voicegame.phones.messages import AboutSeat, Action, Press, Refuse, Status, View, Vote
from voicegame.session.evening import Evening
from voicegame.session.game_session import Session
from voicegame.session.party import Party
from voicegame.session.phones import presses, views
from voicegame.session.phones.channels import Channels
from voicegame.session.phones.guest import Guest
from voicegame.session.phones.reception import Reception
from voicegame.session.phones.seating import Seating

ANSWER_SECONDS = 1.0  # for which the answer to a press is shown
NOT_BEGUN = Status("Your buzzer works", "Start the game on the laptop.", "taken")


class PhoneLink:
    """`on_news` is told each address at which phones can join."""

    def __init__(self, evening: Evening) -> None:
        self.on_news: Callable[[News], None] | None = None
        self._evening = evening
        self._switch = evening.phones
        self._channels = Channels(evening)
        self._reception = Reception(evening)
        self._seating: Seating | None = None
        self._url: str | None = None
        self._moment: tuple[Phase, float, bool] | None = None
        self._told: list[tuple[float, float]] = []  # until when, and how much a press reaches back

    def update(self, table: Party | Session | None, may_chirp: bool = True) -> None:
        if not (self._switch.url or self._url):
            return
        known = {guest.phone: guest for guest in self._reception.guests}
        guests = [known.get(phone) or Guest(phone) for phone in self._switch.directory.phones]
        self._reception.guests = guests
        seating = self._follow(table if self._switch.url else None)
        self._announce()
        self._forget_answers(guests)
        self._told = []
        for guest in guests:
            self._attend(guest, seating)
        if seating:
            self._reception.settle(seating)
        if seating and seating.match and guests:
            self._switch.art.prepare(seating.match.game)
        self._count_votes(seating)
        self._show(seating)
        self._channels.arrange(seating)
        if seating and may_chirp:
            self._channels.chirp_for_newcomers(seating)

    def hold(self, heard: Heard) -> Heard:
        """Nothing is settled while an earlier press may still be on its way."""
        if not self._told:
            return heard
        overdue = self._evening.now() - LONGEST_WAIT
        horizon = min(max(until, overdue) - reach for until, reach in self._told)
        return replace(heard, settled=min(heard.settled, horizon))

    def _follow(self, table: Party | Session | None) -> Seating | None:
        if table is None:
            self._seating = None
        elif not self._seating or self._seating.table is not table:
            self._seating = Seating(self._evening, table)
            self._reception.move_in(self._seating)
        return self._seating

    def _announce(self) -> None:
        url = self._switch.url
        match = self._seating.match if self._seating else None
        if url and url != self._url and self.on_news:
            self.on_news(News(self._evening.now(), match.round if match else 1, news.Phones(url)))
        self._url = url

    def _forget_answers(self, guests: list[Guest]) -> None:
        """The answer to a press gives way as soon as the match has something new to say."""
        match = self._seating.match if self._seating else None
        is_asking = bool(match and match.question)
        moment = (match.phase, match.phase_began, is_asking) if match else None
        for guest in guests:
            is_stale = moment != self._moment and guest.notice in presses.ANSWERS
            if is_stale or self._evening.now() > guest.notice_until:
                guest.notice = None
        self._moment = moment

    def _attend(self, guest: Guest, seating: Seating | None) -> None:
        phone = guest.phone
        told_until = phone.told_until  # read first: more may arrive meanwhile
        for _ in range(len(phone.actions)):
            self._take(guest, phone.actions.popleft(), seating)
        seat = seating.seat_of(phone.profile) if seating and seating.match else None
        if seat and phone.is_present(self._switch.clock()):
            reach = PRESS_AFTER_SHOUT if seat.plays is Plays.BUZZER else 0.0
            self._told.append((told_until, reach))

    def _take(self, guest: Guest, action: Action, seating: Seating | None) -> None:
        seat = seating.seat_of(guest.phone.profile) if seating else None
        if isinstance(action, AboutSeat | Refuse):
            self._reception.take(guest, action, seating)
        elif isinstance(action, Vote) and action.game in GAMES:
            guest.vote = action.game
        elif isinstance(action, Press) and seating and seat:
            answer: Status | None = NOT_BEGUN
            if seating.match:
                can_hear = self._evening.ears.can_hear
                answer = presses.play(action, seat, seating.match, can_hear)
            guest.notice = answer
            guest.notice_until = self._evening.now() + ANSWER_SECONDS

    def _count_votes(self, seating: Seating | None) -> None:
        """A game is elected by more than half of the people, with or without phones."""
        directory = self._switch.directory
        directory.votes = {}
        directory.elected = None
        match = seating.match if seating else None
        for guest in self._reception.guests:
            seat = seating.seat_of(guest.phone.profile) if seating else None
            if not (seating and seat and match and match.phase is Phase.OVER):
                guest.vote = ""
            elif guest.vote:
                voters = directory.votes.setdefault(guest.vote, [])
                voters.append(seat.sign)
                if 2 * len(voters) > sum(not each.bot for each in seating.roster.seats):
                    directory.elected = guest.vote

    def _show(self, seating: Seating | None) -> None:
        directory, art = self._switch.directory, self._switch.art
        if seating:
            directory.view = views.of_newcomer(self._reception, seating, art)
        else:
            directory.view = views.without_table(None, art)
        rows = views.standings(seating) if seating else ()
        for guest in self._reception.guests:
            view = self._view(guest, seating, rows)
            guest.phone.show(structs.replace(view, status=guest.notice or view.status))

    def _view(self, guest: Guest, seating: Seating | None, rows: views.Rows) -> View:
        art = self._switch.art
        if seating is None:
            return views.without_table(guest, art)
        if seat := seating.seat_of(guest.phone.profile):
            return views.of_seat(guest, seat, seating, rows, art, self._evening.ears.can_hear)
        if guest.profile:
            return views.of_promised(guest, guest.profile, seating, art)
        return views.of_namesake(guest.namesake) if guest.namesake else self._switch.directory.view
