"""Who is at the table. The lobby, the match, the saved game and the phones are views of it."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain, count
from typing import Any

from voicegame.match.seats import Seat
from voicegame.match.words import SIGNS
from voicegame.rules.actions import FEWEST_PLAYERS, MOST_PLAYERS

TEAMS = ("Sun", "Sea", "Clover", "Heart")
TOGETHER = 1  # team


class Roster:
    """Seats are known by their `id`, and change only through the actions below.

    Those at the table have distinct names, signs and buttons. One who has *retired* from the game
    under way keeps their name until it ends, since its position and its record mention them.
    """

    def __init__(self, seats: Iterable[Seat] = ()) -> None:
        self._wins: Counter[str] = Counter()
        self._champions: frozenset[str] = frozenset()
        self._teams: tuple[str, ...] = ()
        self.reseat(seats)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those at the table, in the order of their joining."""
        return self._seats

    @property
    def everyone(self) -> tuple[Seat, ...]:
        """With those who have retired."""
        return self._everyone

    @property
    def teams(self) -> tuple[str, ...]:
        """The teams that a seat can be in. There are none if each plays alone."""
        return self._teams

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= MOST_PLAYERS

    @property
    def is_enough(self) -> bool:
        """Whether a game can be dealt."""
        return len(self.seats) >= FEWEST_PLAYERS and any(not seat.bot for seat in self.seats)

    @property
    def free_signs(self) -> list[str]:
        return [sign for sign in SIGNS if all(seat.sign != sign for seat in self.seats)]

    def seat(self, player_id: str) -> Seat:
        return next(seat for seat in self.everyone if seat.id == player_id)

    def is_seated(self, player_id: str) -> bool:
        return any(seat.id == player_id for seat in self.seats)

    def wins(self, player_id: str) -> int:
        """The games won this evening."""
        return self._wins[player_id]

    def is_champion(self, player_id: str) -> bool:
        """Whether they won the warm-up."""
        return player_id in self._champions

    def fitted(self, seat: Seat) -> Seat:
        """The seat as `join` would place it: with a free name and sign, in the smallest team.

        One who comes back to the game that they retired from has their old name and team.
        """
        if any(other.sign == seat.sign for other in self.seats):
            seat = replace(seat, sign=self.free_signs[0])
        if old := next((other for other in self.everyone if other.id == seat.id), None):
            return replace(seat, name=old.name, team=old.team)
        sizes = Counter(other.team for other in self.seats)
        team = seat.team or min(self.teams, key=sizes.__getitem__, default="")
        return replace(seat, name=self.unused(seat.name), team=team)

    def unused(self, name: str, owner: str | None = None) -> str:
        """`name`, with a number if somebody other than `owner` has it."""
        taken = {seat.name.casefold() for seat in self.everyone if seat.id != owner}
        numbered = (f"{name} {n}" for n in count(2))
        return next(each for each in chain([name], numbered) if each.casefold() not in taken)

    # The actions

    def join(self, seat: Seat) -> None:
        """Seat a player, unless the table is full or they sit at it already."""
        if self.is_full or self.is_seated(seat.id):
            return
        seat = self.fitted(seat)
        if seat.id in self._retired:
            seats = (seat if other.id == seat.id else other for other in self.everyone)
            self._set(seats, self._retired - {seat.id})
        else:
            self._set((*self.everyone, seat), self._retired)

    def leave(self, player_id: str) -> None:
        """Between games. A person who comes back this evening has their wins again."""
        if self.seat(player_id).bot:
            del self._wins[player_id]
        self._set((seat for seat in self.everyone if seat.id != player_id), self._retired)

    def retire(self, player_id: str) -> None:
        self._set(self.everyone, self._retired | {player_id})

    def change(self, player_id: str, **changes: Any) -> None:
        """Change fields of a seat. Whoever had its new button gets the old one.

        A game's position has the names and the teams, so those change only between games.
        """
        old = self.seat(player_id)
        new = replace(old, **changes)
        new = replace(new, name=self.unused(new.name, player_id))

        def changed(seat: Seat) -> Seat:
            if seat is old:
                return new
            has_button = new.button and seat.button == new.button
            return replace(seat, button=old.button) if has_button else seat

        self._set(map(changed, self.everyone), self._retired)

    def make_teams(self, number: int) -> None:
        """Share out the big ones, the bots and then the little ones. With 0, each plays alone."""
        self._teams = TEAMS[:number]
        order = sorted(self.seats, key=lambda seat: (seat.little, bool(seat.bot)))
        for n, seat in enumerate(order):
            self.change(seat.id, team=TEAMS[n % number] if number else "")

    def move(self, player_id: str) -> None:
        """To the next team."""
        place = self.teams.index(self.seat(player_id).team)
        self.change(player_id, team=self.teams[(place + 1) % len(self.teams)])

    def reseat(self, seats: Iterable[Seat], retired: Collection[str] = ()) -> None:
        """Take up the table of a saved game. The evening's score stays."""
        self._set(seats, retired)
        self._teams = TEAMS
        self.drop_empty_teams()

    def drop_empty_teams(self) -> None:
        """Before a game, so that a latecomer joins a team that plays."""
        used = {seat.team for seat in self.everyone}
        self._teams = tuple(team for team in self._teams if team in used)

    def end_game(self, winners: Iterable[str] = ()) -> None:
        """Count the wins. Those who retired leave, unless no game could be played without them."""
        self._wins.update(winners)
        retired = [seat for seat in self.everyone if seat.id in self._retired]
        self._set(self.seats, ())
        if not self.is_enough:
            for seat in (each for each in retired if each.profile or each.bot):
                self.join(seat)

    def crown(self, champions: Iterable[str]) -> None:
        self._champions = frozenset(champions)

    def _set(self, everyone: Iterable[Seat], retired: Collection[str]) -> None:
        self._everyone = tuple(everyone)
        self._retired = frozenset(retired)
        self._seats = tuple(seat for seat in self._everyone if seat.id not in self._retired)
