"""Mirrors, ambushes, arson, copied roles and unseen visits, played with the library's own roles."""

from engine.rulebook.writing import as_written
from engine.scenario import play
from service.rulebooks.library import library
from service.rulebooks.ready import rules_for


def nights(roles, *orders):
    players = {name: {"role": role} for name, role in roles.items()}
    players |= {f"Житель {n}": {"role": "citizen"} for n in range(4)} | {"Сектант": {"role": "cultist"}}
    phases = [{"orders": [order.split() for order in night]} for night in orders]
    game = play({"rules": as_written(library()), "players": players, "phases": phases}, rules_for)
    assert [phase["refused"] for phase in game.answer()["phases"]] == [[]] * len(orders)
    return game.answer()["phases"]


def test_a_mirror_turns_a_kill_on_its_author_and_a_check_on_the_checker():
    table = {"Аня": "mirror", "Боря": "maniac", "Вера": "detective"}
    [night] = nights(table, ["Аня looking_glass", "Боря stab Аня", "Вера dossier Аня"])
    assert (night["killed"], night["results"]) == (["Боря"], [["Вера", "role", "Вера", "detective"]])


def test_an_ambush_kills_every_visitor_who_is_not_healed_and_stops_none():
    table = {"Аня": "paranoid", "Боря": "maniac", "Вера": "detective", "Глеб": "doctor"}
    [night] = nights(table, ["Аня alarm", "Боря stab Аня", "Вера dossier Аня", "Глеб heal Вера"])
    assert night["killed"] == ["Аня", "Боря"]
    assert night["results"] == [["Вера", "role", "Аня", "paranoid"]]


def test_a_fire_takes_all_who_were_doused_and_spares_for_good_one_who_was_healed():
    table = {"Аня": "arsonist", "Боря": "citizen", "Вера": "citizen", "Глеб": "doctor"}
    played = nights(
        table, ["Аня petrol Боря"], ["Аня petrol Вера"], ["Аня fire", "Глеб heal Вера"], ["Аня fire"]
    )
    assert [night["killed"] for night in played] == [[], [], ["Боря"], []]


def test_a_double_takes_the_role_of_a_player_who_has_left():
    table = {"Аня": "double", "Боря": "maniac", "Вера": "doctor"}
    played = nights(table, ["Боря stab Вера"], ["Аня mimicry Вера"])
    assert played[1]["became"] == [["Аня", "doctor"]]


def test_nobody_sees_a_ninja_come_or_go():
    table = {"Аня": "ninja", "Боря": "tramp", "Вера": "tracker", "Глеб": "citizen"}
    [night] = nights(table, ["Аня shuriken Глеб", "Боря doorstep Глеб", "Вера shadow Аня"])
    assert night["killed"] == ["Глеб"]
    assert sorted(night["results"]) == [["Боря", "visitors", "Глеб", []], ["Вера", "visited", "Аня", []]]
