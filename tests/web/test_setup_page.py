"""The set-up screen, as a player uses it."""

import json
import re
import tomllib

import pytest
from playwright.sync_api import expect
from webbed import Site

SMALL = {
    "left": {"stacks": [{"creature": "griffin", "count": 9}, {"creature": "angel", "count": 1}]},
    "right": {"stacks": [{"creature": "lich", "count": 2}]},
}


def draft(page):
    return json.loads(page.evaluate("localStorage.getItem('oldensim.draft')"))


def token(page, id):
    return page.locator(f'.board .token[data-id="{id}"]')


def pick(page, button, text):
    page.click(button)
    page.fill("#pick", text)
    page.keyboard.press("Enter")


def open_file(page, name, text):
    page.set_input_files("input[type=file]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def stands(visitor, id, spot):
    hexagon = visitor.page.locator(f'.board [data-hex="{spot[0]},{spot[1]}"]')
    expect(token(visitor.page, id).locator("> g")).to_have_attribute("transform", hexagon.get_attribute("transform"))


@pytest.fixture
def returning(visit):
    """Makes a visitor whose draft is the small fight."""

    def returning(site, **settings):
        visitor = visit(site, **settings)
        text = json.dumps(json.dumps(SMALL))
        visitor.context.add_init_script(f"localStorage['oldensim.draft'] ??= {text}")
        expect(visitor.open("setup").locator(".board .token.stack")).to_have_count(3)
        return visitor

    return returning


def test_a_first_visit_shows_an_example_and_replacing_it_can_be_undone(visit, site):
    page = visit(site).open("setup")
    expect(token(page, "left_1")).to_contain_text("Crossbowman")
    expect(page.locator("#game")).to_contain_text("The starter pack is in use")
    first = draft(page)
    page.click("#examples")
    expect(page.locator("#example-siege")).to_be_disabled()
    page.click("#example-mid-battle")
    expect(page.locator("#position")).to_contain_text("Round 3")
    page.click("#clear")
    expect(page.locator(".board .token")).to_have_count(0)
    page.click("#play")
    expect(page.locator("#notices")).to_contain_text("at least one stack")
    page.reload()
    page.click("#undo")
    page.keyboard.press("Control+z")
    assert draft(page) == first
    page.click("#redo")
    assert draft(page)["round"] == 3


def test_an_army_is_built_by_search_filters_and_the_keyboard(returning, site):
    page = returning(site).page
    page.click("#right-add")
    page.click("#pick-group-undead")
    page.click("#pick-tier-1")
    expect(page.get_by_role("option").and_(page.locator("li"))).to_have_text([re.compile("^Skeleton")])
    expect(page.locator(".picker .about")).to_contain_text("Necropolis")
    page.keyboard.press("Enter")
    expect(page.locator("#right-1-count")).to_be_focused()
    page.keyboard.type("3")
    expect(token(page, "right_2").locator(".count")).to_have_text("3")
    page.keyboard.type("0-50")  # the reply has redrawn the box, and the caret is where it was
    expect(page.locator("#standing")).to_contain_text("the number of creatures")
    pick(page, "#right-add", "狮鹫")
    page.press("#right-2-up", "Enter")
    page.keyboard.press("Enter")
    page.click("#right-1-remove")
    stacks = [{"creature": "griffin", "count": 10}, {"creature": "skeleton", "count": [30, 50]}]
    assert draft(page)["right"]["stacks"] == stacks


def test_stacks_and_obstacles_are_placed_by_mouse_and_keyboard(returning, site):
    visitor = returning(site)
    page, home = visitor.page, site.api.post("/openings", json={"scenario": SMALL}).json()["board"]["tokens"][0]["at"]
    visitor.drag(home, [3, 3])
    stands(visitor, "left_1", [3, 3])
    for key in ("Enter", "ArrowRight", "Enter"):
        page.press(".board svg", key)
    stands(visitor, "left_1", [4, 3])
    page.click("#obstacles")
    for spot in ([5, 4], [4, 3], [6, 6], [6, 6]):
        visitor.click(spot)
    assert draft(page)["obstacles"] == [[5, 4]]
    page.click("#swap")
    stands(visitor, "right_1", [12 - 4, 3])
    assert draft(page)["obstacles"] == [[11 - 5, 4]]
    page.click("#deploy")
    assert draft(page)["right"] == SMALL["left"]


def test_a_refusal_shows_by_the_last_good_board_and_loses_nothing(returning, site):
    visitor = returning(site)
    page = visitor.page
    page.fill("#left-1-count", "lots")
    expect(page.locator("#refusal")).to_contain_text("Left · stack 2: should be a whole number")
    expect(token(page, "left_2").locator(".count")).to_have_text("1")
    page.reload()
    expect(page.locator("#left-1-count")).to_have_value("lots")
    page.fill("#left-1-count", "2")
    expect(token(page, "left_2").locator(".count")).to_have_text("2")
    expect(page.locator("#refusal")).to_be_empty()
    page.fill("#right-typed", "5 Grifins")
    page.click("#analyse")
    expect(page.locator("#notices")).to_contain_text("Griffin")
    expect(page.locator("#right-typed")).to_have_value("5 Grifins")
    assert draft(page)["right"] == SMALL["right"]
    visitor.forgive_refusals()


def test_a_hero_and_a_position_reach_the_battle(returning, site):
    visitor = returning(site)
    page = visitor.page
    page.click("#left-hero")
    page.fill("#left-hero-typed", "knowledge 4, Haste")
    page.keyboard.press("Enter")
    expect(page.locator("#left-hero-mana")).to_have_attribute("placeholder", "40")
    pick(page, "#left-hero-skills-add", "leader")
    page.select_option("#left-hero-skills-skill_leadership-level", "2")
    page.click("#left-hero-skills-skill_leadership")
    expect(page.locator(".hero .description")).to_contain_text("+2 morale")
    page.click("#battlefield")
    page.select_option("#rules", "0.81")
    page.click("#position")
    for id, text in {
        "round": "3",
        "left-0-lost": "4",
        "left-0-wounds": "7",
        "left-focus": "8",
        "left-mana": "11",
    }.items():
        page.fill(f"#{id}", text)
    page.select_option("#left-1-turn", "done")
    pick(page, "#right-0-status", "Haste")
    pick(page, "#left-place", "Firewall")
    expect(page.locator("#hint")).to_contain_text("Pick a hex for Firewall")
    page.keyboard.press("Enter")
    expect(page.locator(".board .token.trap")).to_have_count(1)
    page.select_option("#seat-right", label="A friend")
    page.click("#play")
    page.wait_for_url(re.compile("#/battle/"))
    shown = site.api.get(f"/battles/{page.url.split('/')[-1]}", params={"side": "left"}).json()
    tokens, camp = {each["id"]: each for each in shown["board"]["tokens"]}, shown["turn"]["camps"][0]
    assert (shown["rules"], shown["round"], shown["seats"]["right"]) == ("0.81", 3, "player")
    assert (tokens["left_1"]["start"], tokens["left_1"]["hp"]) == (9 + 4, 9 * 30 - 7)
    assert (camp["focus"], camp["mana"], tokens["right_1"]["statuses"][0]["name"]) == (8, 11, "Haste")
    assert "left_2" not in shown["turn"]["queue"]


def test_keys_with_no_control_survive_a_file_and_a_link_and_can_be_removed(returning, site):
    visitor = returning(site, permissions=["clipboard-read", "clipboard-write"])
    page = visitor.page
    stated = {"seed": 2**63 - 1, "dice": {"roll": "max"}, "actions": [{"do": "wait"}], "right": SMALL["right"]}
    stated["left"] = {"stacks": [{"id": "<b>x</b>", "count": 1, "stats": {"hp": 5}}]}
    open_file(page, "mine.json", json.dumps(stated))
    expect(page.locator("#others")).to_contain_text("Held dice")
    expect(page.locator("#left-0")).to_contain_text("<b>x</b>")
    page.click("#link")
    expect(page.locator("#notices")).to_contain_text("copied")
    link = page.evaluate("navigator.clipboard.readText()")
    page.click("#undo")
    assert draft(page) == SMALL
    for bad, cause in ((link[:-9], "cut short"), (link + "A" * 8000, "longer than")):
        page.goto(bad)
        expect(page.locator("#notices")).to_contain_text(cause)
        assert draft(page) == SMALL
    page.goto(link)
    page.click("#other-dice-remove")
    with page.expect_download() as download:
        page.click("#save")
    del stated["dice"]
    assert tomllib.loads(download.value.path().read_text("utf-8")) == stated | {"rules": "0.82"}


def test_a_returning_player_gets_the_win_chance_in_five_interactions(returning, visit, site):
    page = returning(site).page
    page.click("#left-hero")
    page.fill("#left-hero-attack", "6")
    page.click("#left-kept")
    page.fill("#kept-name", "Main")
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("saved")
    page.fill("#left-0-count", "1")
    page.click("#left-kept")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.click("#save-army")
    assert "Replace" in asked.value.message

    page = visit(site).open("setup")  # another browser, which has only the first example
    page.click("#left-kept")
    page.click("#kept-armies-0")
    page.click("#right-typed")
    page.keyboard.insert_text("2-3 Skeletons")
    page.click("#analyse")
    expect(page.locator(".analyse .headline")).to_contain_text("100%")
    assert draft(page)["left"] == SMALL["left"] | {"hero": {"attack": 6}}
    assert draft(page)["right"] == {"stacks": [{"creature": "skeleton", "count": [2, 3]}]}


def test_the_bar_is_one_line_in_a_half_window(returning, site):
    page = returning(site, viewport={"width": 700, "height": 800}).page
    link, button = (page.locator(each).first.bounding_box() for each in ("#bar nav a", "#theme"))
    assert button["y"] < link["y"] + link["height"] / 2


def test_a_spell_is_added_as_a_status_at_the_lowest_level_that_gives_one(returning, site):
    page = returning(site).page
    page.click("#position")
    pick(page, "#left-0-status", "Healing Water")
    expect(page.locator(".board .pip.positive")).to_have_count(1)
    expect(page.locator("#left-0-statuses-0-level option").first).not_to_have_text("1")


def test_it_fits_a_half_window_in_chinese(returning, site):
    page = returning(site, locale="zh-CN", viewport={"width": 700, "height": 800}).page
    for id in ("left-hero", "right-0", "battlefield", "position"):
        page.click(f"#{id}")
    for id in ("left-typed", "left-hero-typed"):  # the examples in the boxes can be typed
        page.fill(f"#{id}", page.get_attribute(f"#{id}", "placeholder"))
        page.keyboard.press("Enter")
        expect(page.locator(f"#{id}")).to_have_value("")
    page.locator("#right-place").scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="计算胜率")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 700


def test_the_games_folder_brings_named_heroes_guards_and_sieges(returning, archive, tmp_path):
    site = Site(tmp_path)
    try:
        visitor = returning(site)
        page = visitor.page
        page.fill("#game-path", str(tmp_path))
        page.click("#game-use")
        expect(page.locator("#game-status")).to_contain_text("not in this folder")
        visitor.forgive_refusals()
        page.fill("#game-path", str(archive))
        page.click("#game-use")
        expect(page.locator("details#game")).to_be_visible()

        page.click("#left-hero")
        pick(page, "#left-hero-name-add", "Maelstrom")
        expect(page.locator("#standing")).to_contain_text("tactics phase")
        pick(page, "#defender-guards", "Dragon Utopia")
        page.select_option("#variant", "1")
        page.select_option("#difficulty", "easy")
        expect(token(page, "right_1")).to_contain_text("Dragon")
        expect(page.locator("#seat-right")).to_have_value("guards")
        assert (draft(page)["right"], draft(page)["difficulty"]) == ({"guards": "dragon_utopia", "variant": 1}, "easy")

        page.click("#defender-siege")
        page.select_option("#fortification", "2")
        page.select_option("#upgrade-1", label="Moat")
        page.select_option("#town", label="Grove")
        expect(page.locator(".board .token.tower")).to_have_count(2)
        assert draft(page)["siege"] == {
            "faction": "nature_city",
            "fortification": 2,
            "upgrades": ["siege_walls_2_nature"],
        }
        page.click("#position")
        page.click("#damage")
        visitor.click([7, 5])
        page.keyboard.type("0")
        expect(page.locator(".board .token.gate")).to_have_count(0)
    finally:
        site.stop()
