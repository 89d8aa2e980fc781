"""The routes behind the set-up: the catalogue, openings, tidying, typed text, kept names and the game's folder."""

import tomllib
from pathlib import Path

import pytest

import oldensim
from oldensim.content.game.finding import find_game
from oldensim.lab.hosting.shelf import Shelf

EXAMPLES = Path(__file__).parents[2] / "examples"
DUEL = {
    "left": {"stacks": [{"creature": "Reaver", "count": 100}]},
    "right": {"stacks": [{"creature": "Phoenix", "count": 12}]},
}


def post(api, route, scenario):
    response = api.post(route, json={"scenario": scenario})
    assert response.status_code == 200, response.text
    return response


def refusal(response):
    assert 400 <= response.status_code < 500
    return response.json()["detail"]


def rows(api, table, **query):
    return {row["id"]: row for row in api.get("/catalogue", params=query).json()["tables"][table]}


def test_the_catalogue_names_rows_in_one_language_and_finds_them_in_all(api):
    english, chinese = rows(api, "creatures")["griffin"], rows(api, "creatures", lang="zh")["griffin"]
    assert (english["name"], chinese["name"]) == ("Griffin", "狮鹫")
    assert {"Griffin", "狮鹫"} <= set(english["words"]) & set(chinese["words"])
    assert (english["group"], english["tier"], english["refusal"]) == ("human", 3, None)
    assert list(rows(api, "creatures"))[-1] == "plain"


def test_the_catalogue_says_what_a_spell_can_leave_on_the_field(api):
    spells = {row["name"]: row for row in rows(api, "spells").values()}
    uses = {name: spells[name]["uses"] for name in ("Haste", "Firewall", "Crystal Crown", "Lightning Bolt")}
    assert uses == {"Haste": ["status"], "Firewall": ["trap"], "Crystal Crown": ["object"], "Lightning Bolt": []}
    assert (spells["Haste"]["top"], rows(api, "skills")["skill_assault"]["top"]) == (4, 3)


def test_a_description_is_of_one_level_or_of_all(api):
    def told(**query):
        return " ".join(line["text"] for line in api.get("/catalogue/skills/skill_leadership", params=query).json())

    assert "+2 morale" in told(level=2)
    assert "+1 morale" not in told(level=2)
    assert "士气" in told(lang="zh")
    assert "nobody" in refusal(api.get("/catalogue/creatures/nobody"))
    assert "table" in refusal(api.get("/catalogue/patterns/x"))


def test_an_opening_traces_split_stacks_to_the_stated_ones(api):
    right = [
        {"creature": "Lich", "count": 20, "split": [2, 4]},
        {"creature": "Hydra", "count": 4, "split": 2, "id": "h"},
    ]
    scenario = DUEL | {"right": {"stacks": right}}
    opening = post(api, "/openings", scenario).json()
    tokens = [token for token in opening["board"]["tokens"] if token["side"] == "right"]
    assert {(token["name"], opening["stated"][token["id"]]) for token in tokens} == {("Lich", 0), ("Hydra", 1)}
    assert sum(token["count"] for token in tokens) == 24
    assert list(opening["drawn"]) == ["split"]
    assert post(api, "/openings", scenario).json() == opening
    assert api.get("/battles").json() == []


def test_an_opening_comes_after_the_script(api):
    left = {"hero": {"knowledge": 3}, "stacks": [{"id": "a", "count": 1, "at": [2, 5], "stats": {"initiative": 2}}]}
    scenario = {"left": left, "right": {"stacks": [{"id": "b", "count": 1}]}, "actions": [{"do": "move", "to": [3, 5]}]}
    opening = post(api, "/openings", scenario).json()
    assert opening["board"]["tokens"][0]["at"] == [3, 5]
    assert (opening["to_act"], opening["active"]) == ("right", "b")
    assert opening["heroes"]["left"]["figures"]["mana"] == 3 * 10


def test_tidying_gives_ids_and_keeps_what_was_stated(api):
    stack = {"creature": "狮鹫", "count": [5, 5], "statuses": [{"spell": "haste"}]}
    scenario = {"rules": "0.82", "seed": 2**63 - 1, "dice": {"roll": "mid"}, "arena": "Open field"}
    scenario |= {"left": {"hero": {"skills": ["Offence"]}, "stacks": [stack]}}
    scenario |= {"right": {"hero": {}, "stacks": [{"count": [1, 2]}]}}
    tidy = post(api, "/scenarios", scenario).json()
    stack = {"creature": "griffin", "count": 5, "statuses": [{"spell": "day_3_magic_haste"}]}
    left = {"hero": {"skills": {"skill_assault": 1}}, "stacks": [stack]}
    assert tidy == scenario | {"seed": str(2**63 - 1), "arena": "open", "left": left}
    assert tomllib.loads(post(api, "/scenarios/toml", tidy).text) == tidy | {"seed": 2**63 - 1}


@pytest.mark.parametrize("name", ["mid-battle", "full-battle", "tactics-phase", "audit-reavers", "unknown-guards"])
def test_a_file_that_is_opened_and_saved_is_the_same_battle(api, name):
    path = EXAMPLES / f"{name}.toml"
    opened = api.post("/files", content=path.read_bytes()).json()["scenario"]
    saved = tomllib.loads(post(api, "/scenarios/toml", opened).text)
    assert oldensim.load(saved, seed=5).to_json() == oldensim.load(path, seed=5).to_json()


def test_examples_open_or_say_that_they_need_the_game(api):
    examples = {example["id"]: example["scenario"] for example in api.get("/examples").json()}
    assert [id for id, scenario in examples.items() if scenario is None] == ["utopia", "siege"]
    for scenario in filter(None, examples.values()):
        assert post(api, "/openings", scenario).json()["to_act"]


def test_armies_and_heroes_can_be_typed(api):
    army = api.post("/typed/army", json={"text": "30-50 Griffins, Lich x7, 狮鹫 900～1,200"}).json()
    assert [(stack["creature"], stack["count"]) for stack in army] == [
        ("griffin", [30, 50]),
        ("lich", 7),
        ("griffin", [900, 1200]),
    ]
    hero = api.post("/typed/hero", json={"text": "attack 5, Expert Offense"}).json()
    assert hero == {"attack": 5, "skills": {"skill_assault": 3}}
    faults = {" , ": "1 to 7", "1 Lich;" * 8: "not 8", "5 Grifin": "Griffin", "0-5 Lich": "not 0", "x" * 5001: "5,000"}
    for text, cause in faults.items():
        assert cause in refusal(api.post("/typed/army", json={"text": text}))


def test_a_kept_army_outlasts_the_server_without_one_battles_wounds(api):
    stack = {"creature": "Griffin", "count": 9, "at": [3, 3], "wounds": 2, "turn": "done"}
    api.post("/named/armies", json={"name": "a/../b", "value": {"stacks": [stack], "hero": {"level": 4}}})
    army = {"stacks": [{"creature": "griffin", "count": 9}], "hero": {"level": 4}}
    assert Shelf().named("armies") == {"a/../b": army}
    assert api.delete("/named/armies", params={"name": "a/../b"}).json() == {"armies": {}, "heroes": {}}


def test_a_kept_name_is_replaced_only_on_request_and_only_by_something_valid(api):
    def keep(value, **more):
        return api.post("/named/heroes", json={"name": "Mine", "value": value} | more)

    keep({"attack": 1})
    assert "taken" in refusal(keep({"attack": 2}))
    assert "Juggling" in refusal(keep({"skills": ["Juggling"]}, replace=True))
    assert "name" in refusal(keep({}, name="x" * 101))
    assert "name" in refusal(keep({}, name="  "))
    assert api.get("/named").json()["heroes"] == {"Mine": {"attack": 1}}
    assert keep({"attack": 2}, replace=True).json()["heroes"] == {"Mine": {"attack": 2}}


@pytest.mark.parametrize("name", ["missing", "", "notes.txt", "a\0b"])
def test_a_game_that_cannot_be_loaded_is_not_saved(api, tmp_path, name):
    (tmp_path / "notes.txt").write_text("no archive")
    assert refusal(api.put("/game", json={"path": f"{tmp_path}/{name}"}))
    assert not (tmp_path / "config/settings.json").exists()
    assert api.get("/about").json()["content"] == "starter"


def test_the_chosen_game_is_used_at_once_and_at_the_next_start(api, archive, monkeypatch):
    monkeypatch.delenv("OLDENSIM_GAME")
    assert rows(api, "sites") == {}
    assert api.put("/game", json={"path": f'"{archive}"'}).json() == {"path": str(archive), "variable": None}
    assert find_game().core.samefile(archive)
    assert "scales" in rows(api, "sites")["dragon_utopia"]["uses"]
    for example in api.get("/examples").json():
        assert post(api, "/openings", example["scenario"]).json()["to_act"]
    siege = api.post("/files", content=(EXAMPLES / "game/siege.toml").read_bytes()).json()["scenario"]["siege"]
    assert siege["upgrades"][0] in rows(api, "towns")[siege["faction"]]["parts"][1]
    hero = post(api, "/scenarios", DUEL | {"left": DUEL["left"] | {"hero": {"name": "Maelstrom"}}}).json()["left"][
        "hero"
    ]
    assert list(hero) == ["name"]
