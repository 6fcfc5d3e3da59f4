"""Teams at the table and on the podium, from two players to eight."""

from collections.abc import Iterator

from voicegame.match import pacing
from voicegame.session.game_session import Hooks
from voicegame.ui.screens.menu import MenuScreen

from .stage import Stage
from .table_states import FOUR, LONG_NAMES, next_card, party_named, sit_down, win, wrong_word

TABLES = (
    ("two-together", "nameit", FOUR[:2], 1),
    ("two-teams", "tomate", FOUR, 2),
    ("four-teams", "checkout", LONG_NAMES, 4),
    ("eight-together", "checkout", LONG_NAMES, 1),
)


def states(stage: Stage) -> Iterator[str]:
    stage.stack.push(MenuScreen(stage.evening, Hooks(seed=1)))
    for title, game, names, teams in TABLES:
        party = party_named(names)
        party.roster.change(party.seats[-1].id, little=teams == 2)
        party.roster.make_teams(teams)
        match = sit_down(stage, game, party)
        win(stage, match, names[-1])
        next_card(stage, match)
        stage.say(wrong_word(match), names[-1])
        yield title
        match.end()
        stage.wait(2)
        yield f"{title}-podium"
        stage.wait(pacing.award_at(len(names)) - 2)
        yield f"{title}-awards"
        stage.stack.close()
