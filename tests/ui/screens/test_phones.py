"""Phones as the table meets them, over real HTTP on loopback."""

from dataclasses import replace

import pygame
import pytest
import segno

from scripts.screens.table_states import next_card, party_named, sit_down, wrong_word
from tests.support.phones import Client
from voicegame.match.pacing import Phase
from voicegame.phones import limits
from voicegame.phones.addresses import Place
from voicegame.session.game_session import Hooks
from voicegame.storage.profiles import forget_player, new_profile, save_profile
from voicegame.ui.screens.lobby.screen import LobbyScreen
from voicegame.ui.screens.phones import qr_code


@pytest.fixture
def lobby(stage, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_A_SECOND", 1000)  # a `Client` keeps no connection
    monkeypatch.setattr(limits, "LONGEST_FAREWELL", 0)  # and asks only when told to
    lobby = LobbyScreen(stage.evening, "checkout", Hooks(1))
    stage.stack.push(lobby)
    stage.frame()
    assert stage.evening.phones.url is None
    stage.click("Use phones")
    return lobby


def join(stage, sign, name=""):
    client = Client(stage.evening.phones.url).join(sign, name)
    stage.frame()
    return client


def names(party):
    return [seat.name for seat in party.seats]


def test_the_code_on_the_screen_holds_the_address(stage, lobby):
    url = stage.evening.phones.url
    image = qr_code(url, round(490 * stage.app.window.canvas().scale))
    assert any(stamp[0] is image for stamp in stage.app.last_frame.canvas.stamps)
    wanted = [list(row) for row in segno.make_qr(url, error="m").matrix_iter()]
    step = image.get_width() // len(wanted)
    places = range(0, image.get_width(), step)
    assert [
        [image.get_at((x, y)) == pygame.Color("black") for x in places] for y in places
    ] == wanted


def test_guests_pick_a_picture_and_a_name_and_see_their_coins(stage, lobby):
    first = join(stage, "ninja", " <b>Zoë\u202e\0   and a long tail")
    late = join(stage, "ninja", "Late")
    assert names(lobby.party) == ["<b>Zoë and a lon"]
    assert "ninja" not in [option["word"] for option in late.view["signs"] if option["is_on"]]
    late.join("robot")
    first.join("viking")
    stage.click("Done")
    assert names(lobby.party) == ["<b>Zoë and a lon", "Robot"]
    stage.deal_without_warm_up()
    assert late.view["player"]["score"].endswith("3 coins")


def act(stage, client, kind, **fields):
    client.sync({"kind": kind, **fields})
    stage.frame()


def test_a_name_that_is_known_is_asked_about_and_never_seated_twice(stage, lobby):
    save_profile(known := new_profile("Grandma", "viking"))
    first, second = join(stage, "robot", "grandma"), join(stage, "ninja", "GRANDMA")
    assert names(lobby.party) == []
    act(stage, first, "confirm", is_me=True)
    act(stage, second, "confirm", is_me=True)
    assert [(seat.name, seat.profile) for seat in lobby.party.seats] == [("Grandma", known.id)]
    assert second.view["step"] == "join"
    act(stage, second, "join", sign="ninja", name="grandma")
    assert "has a phone already" in second.status


def test_a_namesake_who_is_new_gets_a_profile_and_a_name_of_their_own(stage, lobby):
    lobby.party.join(red := new_profile("Red", "rocket"))
    act(stage, join(stage, "ninja", "red"), "confirm", is_me=False)
    assert [seat.profile == red.id for seat in lobby.party.seats] == [True, False]
    assert len({name.casefold() for name in names(lobby.party)}) == 2


def test_a_seat_that_the_table_takes_away_is_told_so(stage, lobby):
    client = join(stage, "ninja")
    match = sit_down(stage, "checkout", party_named(["Red", "Blue"]))
    assert "began without you" in client.status
    act(stage, client, "i am", sign=match.seat("Red").sign)
    match.remove("Red")
    stage.frame()
    assert "took your seat away" in client.status


def test_a_phone_that_a_game_left_out_has_its_seat_again_afterwards(stage, lobby):
    client = join(stage, "ninja", "Ann")
    sit_down(stage, "checkout", party_named(["Red", "Blue"]))
    assert client.view["player"] is None
    stage.stack.close()
    stage.frame()
    assert client.view["player"]["name"] == "Ann"
    assert names(lobby.party) == ["Ann"]


def test_a_phone_brings_no_forgotten_player_back(stage, lobby):
    client = join(stage, "ninja", "Ann")
    (seat,) = lobby.party.seats
    sit_down(stage, "checkout", party_named(["Red", "Blue"]))
    save_profile(lobby.party.profile(seat))
    forget_player(seat.id)
    lobby.party.refresh()
    stage.stack.close()
    stage.frame()
    assert "took your seat away" in client.status
    assert names(lobby.party) == []


def test_team_mates_share_a_colour_a_row_and_a_won_round(stage, lobby):
    party = party_named(["Ann", "Bob", "Cy", "Di"])
    party.roster.make_teams(2)
    match = sit_down(stage, "tomate", party)
    ann, bob, cy = (Client(stage.evening.phones.url).take_up(s.sign) for s in party.seats[:3])
    next_card(stage, match)
    stage.say(match.game.answers[0], "Cy")
    stage.wait_until(lambda: match.verdict)
    stage.frame()
    colours = [each.view["player"]["colour"] for each in (ann, bob, cy)]
    assert colours[0] == colours[2] != colours[1]
    assert "Your team wins" in ann.status and "Round to Team Sun" in bob.status
    rows = [(row["name"], len(row["signs"]), row["score"]) for row in bob.view["pad"]["standings"]]
    assert rows == [("Team Sun", 2, "1 card"), ("Team Sea", 2, "0 cards")]


def test_the_table_removes_a_phone_and_switches_phones_off_and_the_seats_stay(stage, lobby):
    told = []
    stage.app.phones.on_news = told.append
    removed, other = join(stage, "rocket"), join(stage, "ninja")
    stage.click("remove Rocket")
    assert (removed.sync().status, other.sync().status) == (404, 200)
    assert [news.event.url for news in told] == [stage.evening.phones.url]
    stage.click("Switch phones off")
    with pytest.raises(ConnectionRefusedError):
        other.sync()
    assert (stage.app.screen, names(lobby.party)) == (lobby, ["Rocket", "Ninja"])


def test_after_half_a_minute_with_nobody_it_says_what_to_try(stage, lobby):
    stage.ears.time += 29
    stage.frame()
    assert not stage.shows("firewall")
    stage.wait(2)
    for _ in ("the code", "the lobby"):
        assert all(map(stage.shows, ("same Wi-Fi", "firewall", "nother address", "hotspot")))
        stage.key("escape") if stage.app.screen is not lobby else join(stage, "rocket")
    assert not stage.shows("firewall")


def test_another_address_moves_the_server(stage, lobby, monkeypatch):
    old = Client(stage.evening.phones.url)
    stage.evening.phones.place = Place("", 0)
    monkeypatch.setattr("voicegame.phones.switch.own_addresses", lambda: ["127.0.0.1"])
    stage.click("Another address")
    assert stage.shows("no other address")
    monkeypatch.setattr("voicegame.phones.switch.own_addresses", lambda: ["127.0.0.1", "localhost"])
    stage.click("Another address")
    assert Client(stage.evening.phones.url).code != old.code
    assert join(stage, "rocket").view["player"]["sign"] == "rocket"


def test_a_latecomer_is_seated_when_the_round_is_over(stage, lobby):
    match = sit_down(stage, "checkout", party_named(["Red", "Blue"]))
    match.ready()
    stage.wait_until(lambda: match.referee)
    client = join(stage, "viking", "Green")
    assert "when this round is over" in client.status
    stage.say(match.game.answers[0], "Red")
    stage.wait_until(lambda: match.phase is Phase.STUDY or match.referee)
    assert client.view["player"]["name"] == "Green"
    assert "Green" in match.game.playing


@pytest.mark.parametrize("game", ["checkout", "tomate"])
@pytest.mark.parametrize("fault", ["wrong", "too soon"])
def test_the_laptop_looks_the_same_whichever_answer_was_picked_in_vain(stage, game, fault):
    party = party_named(["Red", "Blue", "Green"])
    match = sit_down(stage, game, party)
    next_card(stage, match)
    match.referee.waits = {"Red": 5 * (fault == "too soon")}
    match.call("Red", wrong_word(match), match.now)
    stage.wait(2)
    (note,) = match.referee.notes
    assert note.outcome == fault
    pictures = set()
    for word in match.game.choices:
        match.referee.notes[0] = replace(note, call=replace(note.call, word=word))
        stage.app.step()
        pictures.add(tuple(id(stamp[0]) for stamp in stage.app.last_frame.canvas.stamps))
    assert len(pictures) == 1


def test_each_microphone_keeps_its_column_and_is_sent_a_chirp(stage, lobby, monkeypatch):
    played = []
    monkeypatch.setattr(stage.evening.sounds, "play_samples", lambda sound: played.append(sound))
    rocket, ninja = join(stage, "rocket"), join(stage, "ninja")
    for client in (ninja, rocket):
        assert client.sound(0) == 204
        stage.frame()
    assert [column.owner for column in stage.ears.mixer.columns] == ["Ninja", "Rocket"]
    assert len(played) == 1
    stage.click("remove Ninja")
    assert [column.owner for column in stage.ears.mixer.columns] == [None, "Rocket"]
    stage.click("Switch phones off")
    assert stage.ears.mixer.columns == ()
