"""Playing, seeing ahead and replaying, in a browser."""

import json

import pytest
from fights import begin, duel_of_mages, fight, skirmish
from playwright.sync_api import expect
from table import army, stack
from webbed import Site

import oldensim

WOLVES = (6, 5)


@pytest.fixture
def playing(visit, site):
    def playing(scenario, left="player", right="quick", at=site, **settings):
        visitor = visit(at, **settings)
        visitor.path = f"/battles/{begin(at.api, scenario, left, right)['id']}"
        return visitor, settled(visitor.open(visitor.path[1:].replace("battles", "battle")))

    return playing


def settled(page, step=None):
    if step is not None:
        expect(page.locator("#step")).to_have_text(step)
    expect(page.locator(".screen")).to_have_attribute("aria-busy", "false")
    if page.locator("#offer-wait").count():
        expect(page.locator("#status")).to_contain_text("Pick" if "Left" in page.inner_text(".camps") else "选择")
    return page


def count(page, id):
    return page.locator(f'.token[data-id="{id}"] .count')


def test_a_battle_is_played_to_its_end_with_the_pointer(playing):
    visitor, page = playing(skirmish())
    expect(page.locator("#queue .now")).to_have_text(["knightsL1 · 10", "wolvesR1 · 8"])
    expect(page.locator("#card")).to_contain_text("Total HP100")
    visitor.click(WOLVES)
    settled(page, "2 / 2")
    expect(page.locator("#log")).to_contain_text("knights L1 strikes wolves R1 for 50: 5 fall, 3 left")
    visitor.click(WOLVES)
    expect(page.locator("#verdict")).to_have_text("The left side wins")
    expect(page.locator("#verified")).to_contain_text("verifies")


def test_the_pointer_picks_the_side_and_the_hovered_preview_is_the_apis(playing, site):
    scenario = skirmish()
    scenario["left"]["stacks"][0]["stats"]["damage"] = [2, 7]
    visitor, page = playing(scenario)
    for origin in [5, 4], [6, 6], [5, 5]:
        visitor.hover(WOLVES, towards=origin)
        forecast = site.api.post(f"{visitor.path}/preview", json={"do": "attack", "at": WOLVES, "from": origin}).json()
        expect(page.locator(".forecast h3")).to_have_text(f"attack wolves R1 from {origin}")
        for toll in forecast["tolls"]:
            expect(page.locator(f'.tolls [data-id="{toll["id"]}"] td')).to_have_text(toll["runs"])
        expect(page.locator(".packets li")).to_have_text(forecast["runs"][1]["lines"])
    expect(page.locator('.tolls [data-id="wolves"] td').first).to_have_text("2 (20), 6 left")
    expect(page.locator(".odds .columns").first.locator("> div")).to_have_count(
        len(forecast["odds"]["histograms"][0]["bars"])
    )
    expect(page.locator(".board .label").first).to_have_text("−2–7")
    visitor.click(WOLVES, towards=[6, 6])
    expect(page.locator("#log")).to_contain_text("knights L1 walks to [6, 6]")


def test_a_sweep_marks_its_hexes_and_friendly_fire(playing):
    left = army(stack("phoenixes", (5, 3), 2, "Phoenix"), stack("friend", (5, 2), 20, hp=40))
    visitor, page = playing(fight(left, army(stack("front", (6, 3), 20, hp=40))))
    visitor.hover((6, 3))
    expect(page.locator('.tolls [data-id="friend"]')).to_contain_text("Friendly fire")
    expect(page.locator(".shade.hit polygon")).to_have_count(3)
    expect(page.locator(".label.fire")).to_contain_text("⚠")


def test_a_walk_into_the_enemys_firewall_is_unknown_and_says_why(playing):
    scenario = duel_of_mages()
    scenario["right"]["traps"] = [{"spell": "Firewall", "at": [4, 5]}]
    visitor, page = playing(scenario)
    visitor.hover((4, 5))
    expect(page.locator(".forecast .unknown")).to_contain_text("Sorcery")


def test_a_battle_is_played_by_keyboard_alone(playing):
    _, page = playing(skirmish())
    page.keyboard.press("t")
    expect(page.locator(".forecast h3")).to_have_text("attack wolves R1 from [5, 5]")
    page.keyboard.press("r")
    expect(page.locator(".forecast h3")).not_to_contain_text("[5, 5]")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".forecast h3")).to_have_text("move to [5, 5]")
    page.keyboard.press("Enter")
    settled(page, "2 / 2").keyboard.press("u")
    settled(page, "0 / 2").keyboard.press("w")
    expect(page.locator("#log")).to_contain_text("knights L1 waits")


def test_a_spell_takes_its_picks_one_by_one_and_costs_mana(playing):
    visitor, page = playing(duel_of_mages())
    expect(page.locator(".camp .mana b")).to_have_text(["500", "?"])
    page.click("#open-spellbook")
    page.get_by_role("button", name="Firewall").click()
    expect(page.locator("#status")).to_contain_text("0 so far")
    visitor.click((8, 2))
    expect(page.locator("#status")).to_contain_text("1 so far")
    visitor.click((8, 8))
    expect(page.locator(".token.trap")).to_have_count(2)  # and not the enemy's snare
    expect(page.locator(".camp.left .mana b")).not_to_have_text("500")


def test_stacks_are_dragged_into_place_in_the_tactics_phase(playing):
    scenario = skirmish()
    scenario["left"] |= {"tactics": True, "stacks": [stack("knights", (0, 5), 10, initiative=9)]}
    visitor, page = playing(scenario)
    visitor.drag((0, 5), (0, 1))
    expect(page.locator("#log")).to_contain_text("knights L1 is placed at [0, 1]")
    settled(page).get_by_role("button", name="End placing").click()
    expect(page.locator("#round")).to_have_text("Round 1")


def test_friends_at_one_screen_see_only_their_own_secrets(visit, site):
    page = visit(site).open(f"battle/{begin(site.api, duel_of_mages())['id']}")
    expect(page.locator("dialog")).to_contain_text("Left is to act")
    page.click("#uncover")
    page.click("#offer-skip")
    expect(page.locator("dialog")).to_contain_text("Right is to act")
    expect(page.locator(".token.trap")).to_have_count(0)
    page.click("#uncover")
    expect(page.locator(".token.trap")).to_have_count(1)
    expect(page.locator(".camp .mana b")).to_have_text(["?", "500"])

    settled(page).keyboard.press("u")
    expect(page.locator("dialog")).to_contain_text("Left is to act")
    expect(page.locator(".board")).to_be_hidden()
    page.evaluate(
        """document.querySelector("dialog").addEventListener("close", () =>
          requestAnimationFrame(() => { window.traps = document.querySelectorAll(".token.trap").length; }))"""
    )
    page.keyboard.press("Escape")
    page.wait_for_function("() => window.traps !== undefined")
    assert page.evaluate("traps") == 0  # in the first frame without the cover

    settled(page).click("#last")  # the right side's turn, through the left's eyes
    settled(page, "1 / 1").reload()
    expect(page.locator("dialog")).to_contain_text("Right is to act")


def test_a_seat_is_changed_while_agents_play(visit, site):
    scenario = skirmish()
    for side in "left", "right":
        scenario[side]["stacks"][0]["stats"] |= {"hp": 100_000}
    page = visit(site, reduced_motion="no-preference").open(
        f"battle/{begin(site.api, scenario, 'quick', 'quick')['id']}"
    )
    seats = page.wait_for_selector("#seat-left")
    expect(page.locator("#round")).not_to_have_text("Round 1")
    assert seats.evaluate("list => list.isConnected")  # or it would have closed under the pointer
    expect(page.locator("#seat-left :checked")).to_have_text("Easy AI (quick)")
    page.evaluate(
        """for (const list of document.querySelectorAll(".camp select")) {
          list.value = "player";
          list.dispatchEvent(new Event("change"));
        }"""
    )
    settled(page)
    assert site.api.get(f"/battles/{page.url.split('/')[-1]}").json()["seats"] == {"left": "player", "right": "player"}


def test_a_bot_is_waited_for_again_after_a_look_back(playing, site):
    visitor, page = playing(skirmish(), right="bot")
    page.click("#offer-skip")
    expect(page.locator("#status")).to_contain_text("Bot through the API")
    page.click("#first")
    settled(page, "0 / 1").click("#last")
    page.click("#play-on")
    site.api.post(f"{visitor.path}/actions", params={"side": "right"}, json={"do": "skip"}).raise_for_status()
    settled(page, "2 / 2")


def test_a_window_catches_up_with_a_move_made_in_another(playing, site):
    visitor, page = playing(skirmish())
    site.api.post(f"{visitor.path}/actions", json={"do": "attack", "target": "wolves"}).raise_for_status()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(count(page, "wolves")).to_have_text("3")


def test_the_board_gets_the_focus_of_a_button_that_has_gone(playing):
    _, page = playing(skirmish())
    page.press("#offer-skip", "Enter")
    expect(settled(page, "2 / 2").locator(".board svg")).to_be_focused()


def test_two_agents_are_watched_with_packets_animated_in_order(visit, site):
    page = visit(site, reduced_motion="no-preference").page
    page.add_init_script(
        """window.figures = [];
        new MutationObserver((changes) => figures.push(...changes.filter((each) => each.target.matches?.(".effects"))
          .flatMap((each) => [...each.addedNodes].map((node) => node.textContent)))
        ).observe(document, {subtree: true, childList: true})"""
    )
    page.goto(f"/#/battle/{begin(site.api, skirmish(), 'quick', 'quick')['id']}")
    expect(page.locator("#verdict")).to_have_text("The left side wins")
    assert page.evaluate("figures")[:2] == ["−50 †5", "−12 †1"]


def test_undo_tries_another_line_and_the_first_is_kept(playing):
    visitor, page = playing(skirmish())
    visitor.click(WOLVES)
    settled(page, "2 / 2").click("#undo")
    expect(count(page, "wolves")).to_have_text("8")
    settled(page, "0 / 2").click("#offer-skip")
    settled(page, "2 / 2").get_by_role("button", name="Other line 1").click()
    expect(count(page, "wolves")).to_have_text("3")


def test_the_advised_move_is_shown_and_can_be_played(playing):
    scenario = skirmish()
    scenario["right"]["stacks"][0] |= {"count": 5}
    scenario["right"]["stacks"][0]["stats"] |= {"damage": [20, 20], "speed": 12}
    _, page = playing(scenario)
    page.click("#advise")
    expect(page.locator(".advice .option").first).to_contain_text("attack wolves R1")
    expect(page.locator(".advice progress")).to_have_count(0)
    page.locator(".advice .option").first.click()
    expect(page.locator("#verdict")).to_have_text("The left side wins")


def test_a_record_is_saved_opened_scrubbed_and_played_on(playing, tmp_path):
    visitor, page = playing(skirmish())
    visitor.click(WOLVES)
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_download() as saving:
        settled(page, "2 / 2").click("#save")
    saving.value.save_as(tmp_path / "saved.json")
    assert oldensim.load(tmp_path / "saved.json").round == 2

    visitor.open("battles").set_input_files("input[type=file]", tmp_path / "saved.json")
    expect(settled(page, "0 / 2").locator("#verified")).to_contain_text("verifies")
    for said, wolves, knights in ("walks", "8", "10"), ("strikes", "3", "10"):
        page.click("#on-packet")
        expect(page.locator("#status")).to_contain_text(said)
        expect(count(page, "wolves")).to_have_text(wolves)
        expect(count(page, "knights")).to_have_text(knights)
    page.locator("#scrub").fill("2")
    settled(page, "2 / 2").click("#back")
    settled(page, "1 / 2").click("#offer-wait")
    expect(page.locator("#log")).to_contain_text("wolves R1 waits")


def test_an_edited_record_says_that_it_does_not_verify(visit, site, tmp_path):
    record = oldensim.load(skirmish(actions=[{"do": "attack", "target": "wolves"}])).record()
    record["steps"][0]["draws"] += 1
    (tmp_path / "edited.json").write_text(json.dumps(record))
    page = visit(site).open("battles")
    page.set_input_files("input[type=file]", tmp_path / "edited.json")
    expect(page.locator("#verified")).to_contain_text("does not verify")
    page.click("#last")
    expect(count(page, "wolves")).to_have_text("3")


def test_a_reload_and_a_killed_server_lose_no_battle(playing, tmp_path):
    site = Site(tmp_path)
    try:
        visitor, page = playing(skirmish(), at=site)
        visitor.click(WOLVES)
        settled(page, "2 / 2").reload()
        expect(count(settled(page, "2 / 2"), "wolves")).to_have_text("3")
        site.stop()
        visitor.click(WOLVES)
        expect(page.locator(".notice")).to_contain_text("does not answer")
        expect(page.locator(".screen")).to_have_attribute("aria-busy", "false")
        site.start()
        visitor.hover((5, 4))
        expect(settled(page).locator(".notice")).to_have_count(0)
        visitor.forgive_refusals()
        visitor.click(WOLVES)
        expect(page.locator("#verdict")).to_have_text("The left side wins")
        expect(visitor.open("battles").locator(".shelf li")).to_contain_text("Left won")
    finally:
        site.stop()


def test_a_name_from_a_file_stays_text(playing):
    scenario, name = skirmish(), "<img src=x onerror=alert(1)>"
    scenario["right"]["stacks"][0]["id"] = name
    visitor, page = playing(scenario)
    visitor.hover(WOLVES)
    expect(page.locator(".forecast h3")).to_contain_text(name)
    expect(page.locator("main img")).to_have_count(0)


@pytest.mark.parametrize("width", [700, 960])
def test_a_siege_is_shown_in_chinese_in_half_a_window(playing, game_site, width):
    left, right = ({"stacks": [{"creature": name, "count": 9}]} for name in ("Angel", "Skeleton"))
    scenario = fight(left | {"hero": {"level": 5}}, right, siege={"fortification": 2})
    size = {"width": width, "height": 1000}
    _, page = playing(scenario, at=game_site, locale="zh-CN", color_scheme="dark", viewport=size)
    expect(page.locator("#round")).to_have_text("第 1 回合")
    expect(page.locator("#queue")).to_contain_text("天使")
    expect(page.locator(".token.gate")).to_have_count(1)
    expect(page.locator("#actions")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_language_and_the_theme_are_switched_and_remembered(playing):
    _, page = playing(skirmish())
    page.click("#theme")
    page.click("#language")
    expect(page.locator("#offer-wait")).to_contain_text("等待")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_api_page_works_offline(visit, site):
    page = visit(site).page
    page.goto("/docs")
    expect(page.get_by_text("Play a whole action")).to_have_count(0)
    page.locator('[data-path="/api/battles/{id}/actions"]').click()
    expect(page.get_by_text("Play a whole action")).to_be_visible()
