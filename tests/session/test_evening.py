import json
import subprocess
import sys

from scripts.screens.table_states import party_named
from tests.support.evenings import last_saved, next_card, say, win, wins
from tests.support.tables import FARM, checkout, seats_of
from voicegame.match.summary import Tally
from voicegame.rules.actions import Remove
from voicegame.session.game_session import Hooks, deal, resume
from voicegame.session.snapshot import Snapshot
from voicegame.session.unfinished import Unfinished

REAL_VOICES = """
import sys
from pathlib import Path
from voicegame.cli.demo_room import DemoRoom
from voicegame.decks.clips import VOICES
from voicegame.decks.reading import load_deck
from voicegame.hearing.words.model import SpeechModel
from voicegame.session.ears import LockstepEars
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, deal
from voicegame.session.party import Party
from voicegame.storage.settings import Settings

room, party = DemoRoom({"Rocket": VOICES[0], "Pirate": VOICES[1]}, 1), Party()
party.join_as_guest("Rocket")
party.join_as_guest("Pirate")
ears = LockstepEars(room, SpeechModel(Path(sys.argv[1])))
evening = Evening(ears, Settings(topics=3, short_pile=True))
session = deal(evening, "tomate", party, load_deck("farm"), Hooks(1, room.follow))
session.step()
print(session.match.game.over, len(session.match.tally.reactions) > 4, "pygame" in sys.modules)
"""


def play_out(session, player):
    while next_card(session):
        win(session, player)


def test_a_whole_evening_is_played_with_no_window(evening):
    evening.change_settings(topics=3, short_pile=True)
    party = evening.party
    for name in ("Red", "Blue"):
        party.join_as_guest(name)
    session = deal(evening, "tomate", party, FARM, Hooks(1))
    play_out(session, "Red")
    session = session.rematch()
    play_out(session, "Blue")
    session.finish()
    session = deal(evening, "checkout", party, FARM, Hooks(1))
    win(session, "Red")
    session.finish()
    session = resume(evening, last_saved(), Hooks())
    assert session.match.round == 2
    play_out(session, "Red")
    session.finish()
    assert (wins(evening.party), last_saved()) == ({"Red": 2, "Blue": 1}, None)


def test_a_game_is_heard_to_its_end_without_loading_pygame(model_path):
    told = subprocess.check_output([sys.executable, "-c", REAL_VOICES, model_path], text=True)
    assert told.split() == ["True", "True", "False"]


def test_a_game_saved_as_the_last_person_went_out_ends_when_it_is_resumed(evening):
    game, bot = checkout(), {"bot": "casual"}
    seats = tuple(seats_of(game, Blue=bot, Green=bot))
    saved = Snapshot(game.apply(Remove("Red"))[0], seats, Tally(3))
    session = resume(evening, Unfinished(saved), Hooks())
    assert not next_card(session)


def test_the_events_are_the_released_json(evening):
    lines, party = [], party_named(["Red", "Blue", "Green"])
    hooks = Hooks(1, lambda news: lines.append(json.loads(news.to_json())))
    session = deal(evening, "checkout", party, FARM, hooks)
    match = session.match
    evening.ears.time = 2
    session.step()
    next_card(session)
    say(session, next(word for word in match.game.choices if word not in match.game.answers), "Red")
    match.pardon("Red")
    say(session, match.game.answers[0])
    say(session, "pirate")
    match.pause()
    match.ready()
    match.undo()
    match.remove("Green")
    match.end()
    session.finish()
    assert {line["event"]: " ".join(list(line)[3:]) for line in lines} == {
        "waiting": "",
        "reveal": "answers open_to",
        "call": "word player start outcome",
        "pardon": "player",
        "question": "word signs disputed",
        "verdict": "winners word reason guess",
        "pause": "reason",
        "resume": "",
        "correction": "winners undo",
        "removed": "player",
        "game_over": "winners",
    }
    assert all(list(line)[:3] == ["t", "round", "event"] for line in lines)
    assert all(
        line[key] == round(line[key], 3) for line in lines for key in {"t", "start"} & {*line}
    )
