"""Both games from the deal to the result, with four players and with eight."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicegame.decks.reading import load_deck
from voicegame.games.modes import Mode
from voicegame.match import pacing
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.words import SIGNS
from voicegame.rules.checkout import AISLES, Checkout
from voicegame.rules.deck import COLOURS, GROCERIES, Grocery
from voicegame.rules.tomate import Tomate
from voicegame.session.game_session import Hooks, Session, deal
from voicegame.session.party import Party
from voicegame.ui.screens.menu import MenuScreen
from voicegame.ui.screens.table.screen import TableScreen

from .stage import Stage

FOUR = tuple(sign.title() for sign in SIGNS[:4])
LONG_NAMES = (
    "The Tallest Twin",
    "Бабушка",
    "Παππούς",
    "WIMBLEDON WOMBAT",
    "Bà ngoại",
    "Großmütterchen",
    "Me",
    "Next-door Nobody",
)


def party_named(names: Sequence[str]) -> Party:
    party = Party()
    for name in names:
        party.join_as_guest(name)
    return party


def sit_down(
    stage: Stage, game: str, party: Party, seed: int = 3, mode: Mode = Mode.CLASSIC
) -> Match:
    table = TableScreen(deal(stage.evening, game, party, load_deck("farm"), Hooks(seed), mode))
    stage.stack.push(table)
    stage.frame()
    return table.match


def next_card(stage: Stage, match: Match) -> None:
    if match.phase is Phase.STUDY:
        stage.key("space")
    stage.wait_until(lambda: match.phase in (Phase.OPEN, Phase.OVER))
    stage.wait(0.8)


def win(stage: Stage, match: Match, player: str) -> None:
    next_card(stage, match)
    stage.say(match.game.answers[0], player)


def wrong_word(match: Match) -> str:
    return next(word for word in match.game.choices if word not in match.game.answers)


def states(stage: Stage) -> Iterator[str]:
    stage.stack.push(MenuScreen(stage.evening, Hooks(seed=1)))
    yield from _tomate(stage)
    yield from _checkout(stage)
    yield from _crowded(stage)
    yield "menu-resume"
    stage.click("Resume")
    yield "resume"


def _tomate(stage: Stage) -> Iterator[str]:
    party = party_named(FOUR)
    party.roster.change(party.seats[3].id, wait=1.5)
    match = sit_down(stage, Tomate.key, party)
    stage.wait(4)
    yield "tomate-naming"
    stage.wait(5)
    yield "tomate-study"
    next_card(stage, match)
    yield "tomate-open"
    stage.key("q")
    yield "tomate-choosing"
    stage.click(f"choose {wrong_word(match)}")
    stage.call(match.game.answers[0], "Pirate", after=0.1)
    stage.call(match.game.answers[0], "Ninja", after=0.24)
    stage.wait(1)
    yield "tomate-photo-finish"
    for player in ("Pirate", "Pirate"):
        win(stage, match, player)
    yield "tomate-streak"
    stage.wait(1.6)
    yield "tomate-replacement"
    next_card(stage, match)
    stage.wait_until(lambda: match.verdict)
    stage.wait(0.4)
    yield "tomate-nobody"
    stage.stack.close()
    party = party_named(FOUR[:3])
    party.roster.change(party.seats[2].id, little=True)
    next_card(stage, sit_down(stage, Tomate.key, party, mode=Mode.KIDS))
    yield "tomate-kids"
    stage.stack.close()


def _checkout(stage: Stage) -> Iterator[str]:
    match = sit_down(stage, Checkout.key, party_named(FOUR))
    stage.wait(1.5)
    yield "checkout-dealt"
    for player in (*FOUR, "Pirate"):
        win(stage, match, player)
    next_card(stage, match)
    stage.say(wrong_word(match), "Ninja")
    stage.wait(1)
    yield "checkout-wrong-aisle"
    stage.call(match.game.answers[0], Wizard=0.5, Rocket=0.4)
    stage.wait(1)
    yield "checkout-guess"
    stage.say("rocket")
    stage.say("ninja")
    yield "checkout-question"
    stage.click("was Wizard")
    stage.wait(0.4)
    yield "checkout-verdict"
    for player in ("Wizard",) * 3:
        win(stage, match, player)
    for _ in range(2):
        next_card(stage, match)
        stage.say(wrong_word(match), "Ninja")
        stage.say(
            match.game.answers[0], "Wizard" if "Ninja" not in match.game.playing else "Rocket"
        )
    stage.wait(0.2)
    yield "checkout-knock-out"
    next_card(stage, match)
    yield "checkout-match-point"
    stage.key("escape")
    yield "pause"
    stage.click("Players")
    stage.click("sit out Rocket")
    yield "join-or-sit-out"
    stage.key("escape")
    stage.click("End the game")
    yield "end-the-game"
    stage.click("End it")
    stage.wait(2)
    yield "podium"
    stage.wait(pacing.award_at(2) - 1.5)
    yield "awards"
    stage.stack.close()


def _crowded(stage: Stage) -> Iterator[str]:
    party = party_named(LONG_NAMES)
    party.roster.change(party.seats[0].id, wait=3.0)
    party.roster.crown([party.seats[1].id])
    game = Checkout.deal(LONG_NAMES, 3)
    full = tuple(Grocery(*pair) for pair in zip(COLOURS, GROCERIES, strict=True))
    game = replace(game, aisles=(full, *game.aisles[1 : len(AISLES)]))
    table = TableScreen(Session(stage.evening, game, party, Hooks(1)))
    match = table.match
    stage.stack.push(table)
    next_card(stage, match)
    stage.say(AISLES[0], LONG_NAMES[3])
    stage.wait(1)
    yield "eight-players"
    stage.key("q")
    yield "eight-players-choosing"
    stage.wait(3.2)
    stage.say(match.game.answers[0])
    yield "eight-players-question"
    stage.key("m")
    next_card(stage, match)
    stage.call(match.game.answers[0], None, **{LONG_NAMES[3]: 0.5, LONG_NAMES[7]: 0.3})
    stage.wait(1)
    yield "eight-players-guess"
    next_card(stage, match)
    for n, name in enumerate(LONG_NAMES[1:]):
        stage.call(match.game.answers[0], name, after=0.1 + n / 200)
    stage.wait(1)
    yield "eight-players-photo-finish"
    next_card(stage, match)
    yield "eight-players-tiebreak"
    stage.key("o")
    stage.key("1", "4")
    yield "overrule"
    stage.key("escape", "escape")
    stage.click("Players")
    stage.click(f"little {LONG_NAMES[2]}")
    yield "players-mid-game"
    stage.click("More")
    yield "players-mid-game-more"
    stage.key("escape")
    match.end()
    stage.wait(2)
    yield "eight-players-podium"
    stage.wait(pacing.award_at(len(LONG_NAMES)) - 2)
    yield "eight-players-awards"
    stage.key("u")
    stage.stack.close()
