import json
import os
import subprocess
import sys

import pytest

from tests.support.decks import EXTRA_ROW, png_header, write_deck
from voicegame.cli.main import main


@pytest.fixture(autouse=True)
def one_model(speech_model, monkeypatch):
    monkeypatch.setattr("voicegame.cli.deck.load_model", lambda path: speech_model)


def test_the_starter_passes_the_check_in_a_terminal_without_emoji(tmp_path):
    path = tmp_path / "new folder" / "mine.csv"
    assert main(["deck", "new", str(path)]) == 0
    command = [sys.executable, "-m", "voicegame", "deck", "check", str(path)]
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Pets (red)\n  dog (also puppy)" in done.stdout
    assert "Warning" not in done.stdout
    assert done.stdout.endswith("Ready to play: 3 topics, 12 cards.\n")


def test_new_overwrites_nothing(tmp_path, capsys):
    path = tmp_path / "mine.csv"
    path.write_text("an evening's work")
    assert main(["deck", "new", str(path)]) == 2
    assert "exists already" in capsys.readouterr().err
    assert main(["deck", "new", str(path / "below.csv")]) == 2
    assert "cannot be written" in capsys.readouterr().err
    assert path.read_text() == "an evening's work"


def test_check_names_every_problem_at_once(tmp_path, capsys):
    (tmp_path / "cut.png").write_bytes(png_header(10, 10))
    lines = ("Sky,dog", "Sky,moon,,moon.png", "Sky,snowglobe", "Sky,star,,cut.png")
    assert main(["deck", "check", str(write_deck(tmp_path, *lines))]) == 2
    heading, *problems = capsys.readouterr().err.splitlines()
    assert heading.endswith("has 4 problems:")
    expected = ("duplicate of row 2", "is missing", "Try 'snow globe'", "is damaged")
    for row, (problem, words) in enumerate(zip(problems, expected, strict=True), EXTRA_ROW):
        assert problem.startswith(f"  row {row}: ") and words in problem


def test_warnings_do_not_fail_the_check(tmp_path, capsys, model_path):
    (tmp_path / "moon.svg").write_text('<svg><rect width="9" height="9"/><text>moon</text></svg>')
    path = write_deck(tmp_path, "Sky,bat", "Sky,moon,,moon.svg")
    assert main(["deck", "check", str(path), "--model", str(model_path)]) == 0
    printed = capsys.readouterr().out
    assert f"Warning, row {EXTRA_ROW}: 'bat' sounds like 'cat' in row 3" in printed
    assert "'moon.svg' uses <text>" in printed


def test_without_a_model_the_rest_is_still_checked(tmp_path, capsys):
    path = write_deck(tmp_path, "Sky,dog")
    assert main(["deck", "--model", str(tmp_path / "none"), "check", str(path)]) == 2
    printed = capsys.readouterr().err
    assert "the words were not checked" in printed and "duplicate" in printed


def as_json(path, capsys):
    status = main(["deck", "check", "--json", str(path)])
    return status, json.loads(capsys.readouterr().out)


def test_json_has_each_card_with_the_names_that_count(tmp_path, capsys):
    status, report = as_json(write_deck(tmp_path, "Sky,a bat,7"), capsys)
    assert (status, report["problems"], len(report["cards"])) == (0, [], 10)
    also = ["7", "seven", "bat"]
    assert report["cards"][-1] == {"word": "a bat", "topic": "Sky", "also": also, "clue": ""}
    assert report["warnings"][0].startswith(f"row {EXTRA_ROW}: 'bat' sounds like 'cat'")


def test_json_is_one_object_whatever_is_wrong(tmp_path, capsys):
    status, report = as_json(write_deck(tmp_path, "Sky,dog"), capsys)
    assert (status, len(report["cards"])) == (2, 9) and "duplicate" in report["problems"][0]
    status, report = as_json(tmp_path / "none.csv", capsys)
    assert (status, report["cards"], report["warnings"]) == (2, [], [])
    assert "does not exist" in report["problems"][0]


@pytest.mark.parametrize(
    ("words", "is_english"),
    [
        ("Hund Katze Pferd Brot Käse Apfel Fenster Tisch Küche", False),
        ("chien chat cheval pain fromage pomme table cuisine jardin", False),
        ("perro gato caballo pan queso manzana ventana mesa cocina", False),
        ("собака кошка лошадь хлеб сыр яблоко окно стол кухня", False),
        ("pizza spaghetti lasagne taco burrito croissant baguette café sushi", True),
        ("Berlin Madrid Paris Lisbon Vienna Oslo Prague Rome Warsaw", True),
        ("piano violin cello oboe tuba soprano tempo allegro forte", True),
    ],
    ids=range(7),
)
def test_a_list_that_is_not_english_gets_one_sentence(tmp_path, capsys, words, is_english):
    (tmp_path / "list.txt").write_text(words.replace(" ", "\n"), encoding="utf-8")
    _, report = as_json(tmp_path / "list.txt", capsys)
    assert len(report["cards"]) == 9
    sentences = ["hears English" in problem for problem in report["problems"]]
    assert not any(sentences) if is_english else sentences == [True]
