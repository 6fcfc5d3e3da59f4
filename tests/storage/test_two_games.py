from dataclasses import replace

from tests.support.stored import (
    a_player,
    a_round,
    another_game,
    load_game,
    run_another_game,
    save_game,
)
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.storage import locks, notices
from voicegame.storage.profiles import list_profiles, save_profile
from voicegame.storage.records import record_rounds, rounds_of
from voicegame.storage.saved_game import Slot, load_games
from voicegame.storage.settings import Settings, load_settings, save_settings


def test_games_that_write_at_the_same_moment_lose_nothing():
    script = """
        from voicegame.storage.files import update_json
        from voicegame.storage.folders import data_dir
        print("ready"); input()
        for n in range(15):
            played = records.Round("ada", "tomate", "drill", 3, "a", records.Result.RIGHT, 1, 1e9)
            assert records.record_rounds([played])
            assert records.rounds_of("ada")
            assert profiles.save_profile(profiles.new_profile("Twin", "robot"))
            assert update_json(data_dir() / "count.json", 1, lambda d: {"n": d.get("n", 0) + 1})
        assert notices.take() == []
        print((data_dir() / "count.json").read_text().split()[2].strip(","))
    """
    games = [another_game(script) for _ in range(3)]
    for game in games:
        assert game.stdout.readline() == "ready\n"
    for game in games:
        print(file=game.stdin, flush=True)
    counts = [int(game.communicate(timeout=60)[0]) for game in games]
    assert max(counts) == len(rounds_of("ada")) == len(list_profiles()) == 45


def test_each_games_change_to_the_settings_survives_the_others():
    mine = load_settings()
    run_another_game("settings.save_settings(replace(settings.load_settings(), strict=True))")
    mine = replace(mine, topics=4)
    save_settings(mine)
    save_settings(replace(mine, pace="fast"))
    assert load_settings() == Settings(strict=True, topics=4, pace="fast")


def test_both_games_lessons_for_one_voice_are_kept():
    ada = a_player(voice=(Voiceprint(b"warm-up"),))
    run_another_game("""
        (ada,) = profiles.list_profiles()
        voice = (*ada.voice, profiles.Voiceprint(b"theirs"))
        profiles.save_profile(replace(ada, name="Addy", voice=voice))
    """)
    save_profile(replace(ada, voice=(*ada.voice, Voiceprint(b"mine"))))
    (stored,) = list_profiles()
    assert (stored.name, set(stored.voice)) == (
        "Addy",
        {Voiceprint(b"warm-up"), Voiceprint(b"mine"), Voiceprint(b"theirs")},
    )


def test_a_second_game_neither_overwrites_nor_clears_the_firsts_save():
    save_game({"whose": "first"}, [])
    run_another_game("""
        (first,) = saved_game.load_games()
        assert not saved_game.Slot(first.path).clear()
        slot = saved_game.Slot(first.path)
        assert slot.save({"whose": "second"}, []) and slot.clear()
    """)
    assert load_game() == {"whose": "first"}


def test_the_five_games_that_were_played_last_are_kept_whichever_program_saved_them():
    run_another_game("for n in range(4): saved_game.Slot().save({'game': n}, [])")
    assert Slot(load_games()[-1].path).save({"game": 0}, [])
    for n in (4, 5, 6):
        assert Slot().save({"game": n}, [])
    assert [saved.snapshot["game"] for saved in load_games()] == [6, 5, 4, 0, 3]


def test_a_player_forgotten_in_one_game_is_not_brought_back_by_the_other():
    ada = a_player()
    run_another_game(f"assert profiles.forget_player({ada.id!r})")
    assert not any([save_profile(ada), record_rounds([a_round(ada)]), save_game({}, [ada.id])])
    assert (list_profiles(), rounds_of(ada.id), load_game()) == ([], [], None)


def test_a_game_stuck_in_a_write_gets_a_message_and_its_death_frees_the_folder(monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE", 0.05)
    notices.take()
    with another_game("""
        from voicegame.storage.locks import locked
        with locked(settings.settings_file().parent):
            print("stuck"); input()
    """) as stuck:
        stuck.stdout.readline()
        assert not save_settings(Settings(topics=3))
        assert "another voicegame" in notices.take()[0]
        stuck.kill()
    assert save_settings(Settings(topics=3))
