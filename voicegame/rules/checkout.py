"""Check Out!: shout an aisle that holds neither the card's colour nor its object."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import ClassVar, Self

from voicegame.rules import actions
from voicegame.rules.actions import Action, Judgement, Moved, Moves, Win, require
from voicegame.rules.deck import ALL_GROCERIES, COLOURS, GROCERIES, NO_DECK, Grocery
from voicegame.rules.game import Game, Rename, Teams, side_of

AISLES = ("one", "two", "three", "four", "five", "six")
CHECK_OUT = "check out"
CALLS = (*AISLES, CHECK_OUT)
COINS = 3
STACK_SIZES = {1: 13, 2: 13, 3: 9, 4: 7, 5: 6, 6: 5, 7: 4, 8: 4}  # by the number of sides
SHORTEST_STACK = 2
REST_ROUNDS = 2  # what is left of the round in which the coin went, and the whole of the next
MOST_COINS = 13

SEVERAL_FIT = "several aisles fit"
COLOUR_TRAPS = "one fits, colours clash"
OBJECT_TRAPS = "one fits, objects clash"
NONE_FITS = "no aisle fits"

Aisle = tuple[Grocery, ...]


def clashes(aisle: Aisle, card: Grocery) -> tuple[Grocery, ...]:
    """The cards in `aisle` that keep `card` out of it."""
    return tuple(held for held in aisle if held.colour == card.colour or held.thing == card.thing)


@dataclass(frozen=True)
class Shopper:
    """`owed` is the size of the stack given up on going out, which a refund brings back.

    `undealt` cards count as part of the stack, and come from the neutral pile as they are needed.
    One who is `spared` plays as in family mode. Team-mates differ only in `name`, `removed` and
    `away`: all the rest is their side's.
    """

    name: str
    stack: tuple[Grocery, ...]
    coins: int
    purse: int
    wrong_calls: tuple[str, ...] = ()
    resting: int = 0
    owed: int = 0
    removed: bool = False
    undealt: int = 0
    away: bool = False
    spared: bool = False

    @property
    def left(self) -> int:
        return len(self.stack) + self.undealt

    @property
    def is_out(self) -> bool:
        return self.removed or not (self.coins or self.resting)


@dataclass(frozen=True)
class Checkout(Game):
    """A position. Each aisle begins with its printed grocery; `card` is the one being played."""

    key: ClassVar[str] = "checkout"
    title: ClassVar[str] = "Check Out!"
    has_fines: ClassVar[bool] = True
    deck = NO_DECK
    hidden = ()

    shoppers: tuple[Shopper, ...]
    aisles: tuple[Aisle, ...]
    pile: tuple[Grocery, ...]
    card: Grocery
    revealer: str | None = None  # whose stack `card` came from; None for the neutral pile
    tied: tuple[str, ...] = ()
    family: bool = False
    ended: bool = False
    teams: Teams = ()

    @classmethod
    def deal(
        cls,
        players: tuple[str, ...],
        seed: int,
        *,
        family: bool = False,
        spared: Collection[str] = (),
        teams: Teams = (),
    ) -> Self:
        """Print the hub, deal the aisles and the stacks. Raises `IllegalAction`."""
        actions.require_table(players, bool(teams))
        random = Random(seed)
        colours, things = (random.sample(kinds, len(AISLES)) for kinds in (COLOURS, GROCERIES))
        printed = [Grocery(*pair) for pair in zip(colours, things, strict=True)]
        cards = [card for card in ALL_GROCERIES if card not in printed]
        aisles = []
        for first in printed:
            dealt = random.choice([card for card in cards if not clashes((first,), card)])
            cards.remove(dealt)
            aisles.append((first, dealt))
        random.shuffle(cards)
        sides = dict.fromkeys(side_of(name, teams) for name in players)
        shoppers = {}
        size = STACK_SIZES[len(sides)]
        for side in sides:
            is_spared = any(name in spared for name in side)
            for name in side:
                shoppers[name] = Shopper(name, tuple(cards[:size]), COINS, COINS, spared=is_spared)
            del cards[:size]
        seated = tuple(shoppers[name] for name in players)
        return cls(seated, tuple(aisles), tuple(cards[1:]), cards[0], family=family, teams=teams)

    def shortened(self, share: float) -> Self:
        """This deal with a share of each stack. The rest goes under the neutral pile."""
        state = self
        for each in self._one_of_each_side:
            size = max(SHORTEST_STACK, round(share * len(each.stack)))
            state = state._with(replace(each, stack=each.stack[:size]))
            state = replace(state, pile=state.pile + each.stack[size:])
        return state

    @property
    def over(self) -> bool:
        emptied = any(not shopper.left and not shopper.is_out for shopper in self.shoppers)
        return self.ended or emptied or not self._has_a_race

    @property
    def answers(self) -> tuple[str, ...]:
        aisles = zip(AISLES, self.aisles, strict=True)
        fitting = tuple(number for number, aisle in aisles if not clashes(aisle, self.card))
        return fitting or (CHECK_OUT,)

    @property
    def choices(self) -> tuple[str, ...]:
        return CALLS

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(shopper.name for shopper in self.shoppers if not shopper.is_out)

    @property
    def away(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.shoppers if each.away and not each.is_out)

    @property
    def open_to(self) -> tuple[str, ...]:
        able = tuple(s.name for s in self.shoppers if s.coins and not (s.removed or s.away))
        tied = [name for player in self.tied for name in self.side(player)]
        return tuple(name for name in able if name in tied) or able

    @property
    def match_point(self) -> tuple[str, ...]:
        return () if self.over else tuple(n for n in self.present if self.shopper(n).left == 1)

    @property
    def pardonable(self) -> tuple[str, ...]:
        return tuple(s.name for s in self.shoppers if s.coins < s.purse and not s.removed)

    @cached_property
    def standings(self) -> dict[str, tuple[int, ...]]:
        return {
            each.name: (not each.is_out, self.score(each.name), each.coins)
            for each in self.shoppers
            if not each.removed
        }

    @property
    def puzzle(self) -> str:
        if self.answers == (CHECK_OUT,) or len(self.answers) > 1:
            return NONE_FITS if CHECK_OUT in self.answers else SEVERAL_FIT
        held = [card for aisle in self.aisles for card in aisle]
        colours = sum(card.colour == self.card.colour for card in held)
        things = sum(card.thing == self.card.thing for card in held)
        return COLOUR_TRAPS if colours > things else OBJECT_TRAPS

    def score(self, player: str) -> int:
        shopper = self.shopper(player)
        return -(shopper.left + shopper.owed)

    def shopper(self, player: str) -> Shopper:
        return next(shopper for shopper in self.shoppers if shopper.name == player)

    def renamed(self, rename: Rename) -> Self:
        return replace(
            self,
            shoppers=tuple(replace(each, name=rename(each.name)) for each in self.shoppers),
            revealer=self.revealer and rename(self.revealer),
            tied=tuple(map(rename, self.tied)),
            teams=self._renamed_teams(rename),
        )

    def check(self, players: tuple[str, ...]) -> None:
        require(tuple(each.name for each in self.shoppers) == players, "other players")
        self._check_teams(players)
        require(all(self._with(each) == self for each in self.shoppers), "team-mates differ")
        require(len(self.aisles) == len(AISLES) and all(self.aisles), "aisles are missing")
        heaps = (*self.aisles, *(each.stack for each in self.shoppers), self.pile, (self.card,))
        require(all(card in ALL_GROCERIES for heap in heaps for card in heap), "no such cards")
        for each in self.shoppers:
            require(0 <= each.coins <= each.purse <= MOST_COINS and each.purse > 0, "no such coins")
            counted = each.owed, each.undealt, each.resting
            require(all(0 <= n <= max(STACK_SIZES.values()) for n in counted), "no such debt")
        require(any(each.stack for each in self.shoppers) or bool(self.pile), "no cards are left")

    def _apply(self, action: Action) -> tuple[Self, Moves]:
        match action:
            case Win():
                return self._win(action)
            case actions.Wrong():
                return self._fine(action) if action.afterwards else self._wrong(action), ()
            case actions.Nobody():
                return self._from_the_pile(tied=())
            case actions.Pardon(player):
                return self._refund(player), ()
            case actions.Remove(player):
                seated = self.standings
                require(player in seated and len(seated) > 1, f"{player} cannot leave")
                leaving = replace(self.shopper(player), removed=True)
                has_mates = len(set(self.side(player)) & set(seated)) > 1
                return self._with(leaving) if has_mates else self._put_out(leaving), ()
            case actions.Join():
                return self._join(action), ()
            case actions.SitOut(player, away):
                self._may_sit_out(action)
                return self._with(replace(self.shopper(player), away=away)), ()
            case actions.Spare(player, spared):
                return self._with(replace(self.shopper(player), spared=spared)), ()
            case actions.End():
                return replace(self, ended=True), ()

    @property
    def _one_of_each_side(self) -> list[Shopper]:
        return [each for each in self.shoppers if self.side(each.name)[0] == each.name]

    def _join(self, join: actions.Join) -> Self:
        self._may_join(join.player)
        if any(each.name == join.player for each in self.shoppers):
            back = replace(self.shopper(join.player), removed=False, away=False)
            if not back.is_out:
                back = replace(back, undealt=back.undealt + back.owed, owed=0)
            return self._with(back)
        teams = self._teams_with(join)
        if mates := [name for name in side_of(join.player, teams) if name in self.standings]:
            new = replace(self.shopper(mates[0]), name=join.player, away=False)
        else:
            longest = max((each.left for each in self.shoppers if not each.is_out), default=0)
            new = Shopper(join.player, (), COINS, COINS, undealt=longest, spared=join.spared)
        return replace(self, shoppers=(*self.shoppers, new), teams=teams)._with(new)

    def _win(self, win: Win) -> tuple[Self, Moves]:
        # The table may give a round to someone outside a tiebreak, so `open_to` is not the limit.
        actions.require_winners(win, self.playing, self.answers)
        if len(win.players) > 1:
            return self._from_the_pile(tied=win.players)
        state = self._stocked()
        winner = state.shopper(win.players[0])
        if not winner.stack:
            winner = replace(winner, stack=state.pile[:1], undealt=winner.undealt - 1)
            state = replace(state, pile=state.pile[1:])
        if win.word == CHECK_OUT:
            state = replace(state, pile=(*state.pile, self.card))
        else:
            aisles = list(self.aisles)
            aisles[AISLES.index(win.word)] += (self.card,)
            state = replace(state, aisles=tuple(aisles))
        state = state._with(replace(winner, stack=winner.stack[1:]))
        state = replace(state._next(), card=winner.stack[0], revealer=winner.name, tied=())
        return state, (Moved(self.card, winner.name, placed=win.word != CHECK_OUT),)

    def _from_the_pile(self, tied: tuple[str, ...]) -> tuple[Self, Moves]:
        state = self._stocked()
        card, *pile = (*state.pile, self.card)
        state = replace(state._next(), card=card, pile=tuple(pile), revealer=None, tied=tied)
        return state, (Moved(self.card),)

    def _stocked(self) -> Self:
        """A pile that newcomers have used up borrows a card, which its owner still counts."""
        if self.pile:
            return self
        lender = max(self.shoppers, key=lambda each: len(each.stack))
        state = self._with(replace(lender, stack=lender.stack[:-1], undealt=lender.undealt + 1))
        return replace(state, pile=lender.stack[-1:])

    def _next(self) -> Self:
        """Forget the round's wrong calls, and bring back those who have sat out long enough."""
        all_rest = not self.open_to  # a round that nobody may play would only waste time
        shoppers = []
        for shopper in self.shoppers:
            resting = 0 if all_rest else max(0, shopper.resting - 1)
            coins = 1 if shopper.resting and not resting else shopper.coins
            shoppers.append(replace(shopper, wrong_calls=(), resting=resting, coins=coins))
        return replace(self, shoppers=tuple(shoppers))

    def _wrong(self, wrong: actions.Wrong) -> Self:
        require(wrong.player in self.open_to, f"{wrong.player} may not call")
        require(self.judge(wrong.word) is Judgement.WRONG, f"{wrong.word} is not a wrong call")
        caller = self.shopper(wrong.player)
        if wrong.word in caller.wrong_calls:
            return self
        caller = replace(caller, wrong_calls=(*caller.wrong_calls, wrong.word))
        return self._pay(caller, REST_ROUNDS)

    def _fine(self, wrong: actions.Wrong) -> Self:
        has_coins = wrong.player in self.playing and self.shopper(wrong.player).coins > 0
        require(has_coins, f"{wrong.player} cannot pay")
        return self._pay(self.shopper(wrong.player), REST_ROUNDS - 1)

    def _pay(self, caller: Shopper, rest: int) -> Self:
        caller = replace(caller, coins=caller.coins - 1)
        if caller.coins:
            return self._with(caller)
        if self.family or self.together or caller.spared:
            return self._with(replace(caller, resting=rest))
        return self._put_out(caller)

    def _put_out(self, shopper: Shopper) -> Self:
        state = self._with(replace(shopper, stack=(), undealt=0, owed=shopper.owed + shopper.left))
        return replace(state, pile=self.pile + shopper.stack)

    def _refund(self, player: str) -> Self:
        require(player in self.pardonable, f"{player} has lost no coin")
        shopper = self.shopper(player)
        kept = max(0, len(self.pile) - shopper.owed)
        stack = shopper.stack + self.pile[kept:]
        undealt = shopper.left + shopper.owed - len(stack)
        back = replace(shopper, stack=stack, undealt=undealt, owed=0)
        back = replace(back, coins=shopper.coins + 1, resting=0)
        return replace(self._with(back), pile=self.pile[:kept])

    def _with(self, changed: Shopper) -> Self:
        """This position with a changed shopper, whose stack and purse their team-mates share."""

        def updated(each: Shopper) -> Shopper:
            if each.name == changed.name:
                return changed
            if each.name in self.side(changed.name):
                return replace(changed, name=each.name, removed=each.removed, away=each.away)
            return each

        return replace(self, shoppers=tuple(map(updated, self.shoppers)))
