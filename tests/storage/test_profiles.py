import base64
import random
from dataclasses import replace

import pytest

from tests.support.stored import DAY, NOON, a_player, a_round, load_game, save_game
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.storage import background
from voicegame.storage.profiles import forget_player, list_profiles, new_profile, save_profile
from voicegame.storage.progress import Progress, load_progress
from voicegame.storage.records import Run, record_rounds, record_run, rounds_of
from voicegame.storage.settings import Settings, load_settings, save_settings


@pytest.mark.parametrize("name", ["", "../../etc", "CON", "Ζωή 李", "a\0b\n", "\udc80", "'); DROP"])
def test_any_name_comes_back_as_it_was(name):
    player = a_player(name, voice=(Voiceprint(bytes(range(256))),), device="Mikrofon (Ü)")
    assert list_profiles() == [player]


def test_profiles_are_listed_by_name_or_else_by_sign():
    for name, sign in [("zed", "ninja"), ("", "robot"), ("Ada", "viking"), ("Ada", "pirate")]:
        a_player(name, sign)
    assert [profile.label for profile in list_profiles()] == ["Ada", "Ada", "Robot", "zed"]


def test_a_new_profile_is_not_stored_until_it_is_saved():
    new_profile("Ada", "rocket")
    assert list_profiles() == []


def test_enrolling_again_replaces_the_voice():
    ada = a_player(voice=(Voiceprint(b"old"),))
    save_profile(replace(ada, voice=(Voiceprint(b"new"),)))
    assert list_profiles()[0].voice == (Voiceprint(b"new"),)


def test_a_long_history_keeps_the_warm_up_and_the_latest_lessons():
    samples = tuple(Voiceprint(str(n).encode()) for n in range(1000))
    a_player(voice=samples)
    assert list_profiles()[0].voice == samples[:30] + samples[-170:]


def test_forgetting_leaves_no_byte_of_a_player_and_all_of_the_others(home):
    chance = random.Random(3)
    voice = chance.randbytes(48)
    gone, kept = a_player("Wilhelmina", voice=(Voiceprint(voice),)), a_player("Bo")
    for batch in range(8):
        record_rounds(
            a_round(player, card=card, at=NOON + chance.randrange(50) * DAY + batch)
            for _ in range(120)
            for player, card in [(gone, "only-her-card"), (kept, "horse")]
        )
    record_run(Run(gone.id, "tomate", NOON, 3, 9, 4))
    save_settings(Settings(last_table=(gone.id, kept.id), practice_player=gone.id, topics=4))
    save_game({"names": ["Wilhelmina", "Bo"]}, [gone.id, kept.id])
    for path in [p for p in home.rglob("*") if p.suffix in (".json", ".sqlite")]:
        path.with_name(f"{path.name}.damaged-1").write_bytes(path.read_bytes()[:-3])
        if path.suffix == ".json":
            path.with_name(f"{path.name}.new").write_bytes(path.read_bytes()[:-3])
    traces = [
        gone.id.encode(),
        b"Wilhelmina",
        b"only-her-card",
        base64.b64encode(voice),
    ]

    def found():
        files = [path for path in home.rglob("*") if path.is_file()]
        return [t for t in traces if any(t in bytes(p) + p.read_bytes() for p in files)]

    assert found() == traces
    assert forget_player(gone.id)
    assert found() == []
    assert load_progress(gone.id, "tomate") == Progress() and load_game() is None
    assert list_profiles() == [kept] and len(rounds_of(kept.id)) == 8 * 120
    assert load_settings() == Settings(last_table=(kept.id,), topics=4)
    assert (home / f"data/profiles/{kept.id}.json.damaged-1").exists()


def test_forgetting_keeps_a_saved_game_of_other_people():
    gone, kept = a_player(), a_player("Bo")
    save_game({"round": 3}, [kept.id])
    assert forget_player(gone.id) and load_game() == {"round": 3}


def test_a_write_that_was_still_waiting_does_not_bring_a_forgotten_player_back():
    ada = a_player()
    background.later(lambda: forget_player(ada.id))
    background.later(lambda: save_profile(ada))
    background.later(lambda: record_rounds([a_round(ada)]))
    assert background.flush()
    assert list_profiles() == [] and rounds_of(ada.id) == []
