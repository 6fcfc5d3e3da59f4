"""Once a frame, hands the phones' presses to the table and the table's state to the phones."""

from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from voicegame.hearing.calls import Heard
from voicegame.match import news
from voicegame.match.match import Match
from voicegame.match.news import News
from voicegame.match.presses import PRESS_AFTER_SHOUT
from voicegame.match.seats import Plays, Seat
from voicegame.phones.limits import LONGEST_WAIT
from voicegame.phones.messages import Action, Buzz, Choose, ItWasMe, Join, PlayBy, View
from voicegame.phones.roster import Phone
from voicegame.session.evening import Evening
from voicegame.session.game_session import Session
from voicegame.session.party import Party
from voicegame.session.phones import views
from voicegame.session.phones.channels import Channels
from voicegame.session.phones.seating import Seating


class PhoneLink:
    """`on_news` is told each address at which phones can join."""

    def __init__(self, evening: Evening) -> None:
        self.on_news: Callable[[News], None] | None = None
        self._evening, self._channels = evening, Channels(evening)
        self._seating: Seating | None = None
        self._url: str | None = None
        self._waiting: dict[Phone, Join | PlayBy] = {}  # for the round to end
        self._choices: dict[str, str] = {}  # of players whose turn to choose has yet to come
        self._told: list[tuple[float, float]] = []  # until when, and how much a press reaches back

    def update(self, table: Party | Session | None, may_chirp: bool = True) -> None:
        switch = self._evening.phones
        if not (switch.url or self._url):
            return
        if table is None or not switch.url:
            self._seating = None
        elif not self._seating or self._seating.table is not table:
            self._seating = Seating(self._evening, table)
        self._announce()
        seating, phones, self._told = self._seating, switch.roster.phones, []
        self._waiting = {phone: wish for phone, wish in self._waiting.items() if phone in phones}
        if seating:
            for phone in phones:
                self._attend(phone, seating)
            self._choose_in_turn(seating.match)
        switch.roster.view = views.of_newcomer(seating.offers) if seating else views.NO_GAME
        for phone in phones:
            phone.view = self._view(phone, seating) or switch.roster.view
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

    def _announce(self) -> None:
        url, match = self._evening.phones.url, self._seating.match if self._seating else None
        if url and url != self._url and self.on_news:
            self.on_news(News(self._evening.now(), match.round if match else 1, news.Phones(url)))
        self._url = url

    def _attend(self, phone: Phone, seating: Seating) -> None:
        told_until = phone.told_until  # read first: more may arrive meanwhile
        for _ in range(len(phone.actions)):
            action, seat = phone.actions.popleft(), seating.seat_of(phone)
            if isinstance(action, Join | PlayBy):
                self._waiting[phone] = action
                self._grant(phone, seating)
            elif seat and seating.match:
                self._play(action, seat, seating.match)
        self._grant(phone, seating)
        seat = seating.seat_of(phone)
        if seat and seating.match and phone.is_present(self._evening.phones.clock()):
            self._told.append((told_until, PRESS_AFTER_SHOUT * (seat.plays is Plays.BUZZER)))

    def _grant(self, phone: Phone, seating: Seating) -> None:
        wish, seat = self._waiting.get(phone), seating.seat_of(phone)
        if isinstance(wish, Join) and seating.join(phone, wish):
            del self._waiting[phone]
        elif isinstance(wish, PlayBy) and seating.can_change:
            del self._waiting[phone]
            if seat:
                seating.play_by(seat, Plays(wish.way))

    def _play(self, action: Action, seat: Seat, match: Match) -> None:
        question = match.referee.question if match.referee else None
        if question and seat.shouts:
            if isinstance(action, ItWasMe) and action.at >= question.asked_at:
                match.answer(seat.name)
        elif isinstance(action, Buzz):
            match.press(seat.name, action.at, can_shout=self._evening.ears.can_hear)
        elif isinstance(action, Choose) and action.word in match.game.choices:
            match.press(seat.name, action.at, can_shout=False)
            self._choices.setdefault(seat.name, action.word)

    def _choose_in_turn(self, match: Match | None) -> None:
        while match and (queue := _choosers(match)) and queue[0] in self._choices:
            match.choose(self._choices.pop(queue[0]))
        self._choices = {n: word for n, word in self._choices.items() if n in _choosers(match)}

    def _view(self, phone: Phone, seating: Seating | None) -> View | None:
        wish = self._waiting.get(phone)
        if seating is None or (seat := seating.seat_of(phone)) is None:
            return views.NEXT_ROUND if seating and isinstance(wish, Join) else None
        is_choosing = seat.name in _choosers(seating.match) and seat.name not in self._choices
        view = views.of_seat(seat, seating.match, is_choosing)
        return structs.replace(view, way=wish.way) if isinstance(wish, PlayBy) else view


def _choosers(match: Match | None) -> list[str]:
    return [p.player for p in match.referee.choosers.queue] if match and match.referee else []
