import json
import tomllib
from pathlib import Path

import pytest
from brawls import OURS, brawl
from playwright.sync_api import expect

import oldensim

EXAMPLES = Path(__file__).parents[2] / "examples"


def set_up(page, scenario):
    page.evaluate("text => localStorage.setItem('oldensim.draft', text)", json.dumps(scenario))
    page.reload()


def line(page, words):
    return page.get_by_role("group", name=words).last


def settled(page):
    expect(page.locator(".compare")).to_have_attribute("aria-busy", "false")
    return page.locator("#verdict")


@pytest.fixture
def struck(visit, site):
    """With the first strike made on the board."""

    def struck(**ours):
        visitor = visit(site)
        page = visitor.open("compare")
        set_up(page, brawl(**ours))
        expect(page.locator("#status")).to_contain_text("ours L1 · Pick a hex")
        visitor.click([5, 5])
        expect(line(page, "theirs R1 counters ours L1")).to_be_visible()
        return visitor, page

    return struck


def test_numbers_are_entered_checked_kept_and_reported(struck):
    visitor, page = struck()
    for typed in ("40-60", "41", "4", ""):  # the hint, and then the strike
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    page.keyboard.type("33")
    expect(page.locator("#objection")).to_contain_text("dealt 33 in the game; the rules give 32")
    expect(page.locator("#steps .mark")).to_have_text(["✓", "✓", "✗"])
    expect(page.locator("#factors")).to_contain_text("count 16")
    page.keyboard.press("Backspace")
    page.keyboard.type("2")
    expect(page.locator("#verdict h2")).to_have_text("✓ Fits rules 0.82")

    expect(page.locator("#status")).to_contain_text("theirs R1 · Pick a hex")
    visitor.click([4, 5])
    line(page, "theirs R1 strikes ours L1").get_by_label("Damage").fill("32")
    page.reload()
    expect(settled(page)).to_contain_text("all 4 entries")
    assert json.loads(page.evaluate("localStorage['oldensim.draft']")) == brawl()

    page.click("#remove-last")
    expect(settled(page)).to_contain_text("all 3 entries")
    with page.expect_download() as download:
        page.click("#report")
    report = oldensim.audit(tomllib.loads(download.value.path().read_text("utf-8")), game="starter").to_json()
    assert (report["fits"], [each.get("amount") for each in report["accepted"]]) == (True, [None, 41, 32])


def test_luck_morale_and_a_further_hit_need_no_syntax(struck):
    _, page = struck(stats=OURS["stats"] | {"luck": 1})
    blow = line(page, "ours L1 strikes theirs R1")
    blow.get_by_label("Damage").fill("８０")  # as a Chinese keyboard types it
    expect(page.locator("#inferred")).to_contain_text("ours L1 was lucky")
    blow.get_by_label("Luck").select_option(label="Neither")
    expect(page.locator("#objection")).to_contain_text("the rules give 40-60")
    blow.get_by_label("Luck").select_option(label="Lucky")
    page.select_option("#step-1-morale", label="It acted again")
    expect(settled(page)).to_contain_text("all 2 entries")
    expect(page.locator("#status")).to_contain_text("ours L1")

    page.click("#step-1-add")
    page.keyboard.type("7")
    expect(page.locator("#objection")).to_contain_text("a packet that the rules do not give")
    line(page, "A hit that the rules do not give").get_by_role("button", name="Remove").click()
    expect(settled(page)).to_contain_text("all 2 entries")


def test_a_changed_set_up_that_no_longer_fits_is_told(struck):
    visitor, page = struck()
    for changed in (brawl(at=[0, 5]), brawl(id="others")):
        set_up(page, changed)
        expect(page.locator("#outdated")).to_be_visible()
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#start-again")
    expect(page.locator("#status")).to_contain_text("others L1")
    expect(page.locator("#outdated")).to_be_hidden()
    visitor.forgive_refusals()


def test_a_file_brings_its_own_script_and_leaves_the_players(struck):
    visitor, page = struck()
    visitor.open("battles")
    with page.expect_file_chooser() as chooser:
        page.click("#open-file")
    chooser.value.set_files(EXAMPLES / "audit-reavers.toml")
    page.wait_for_url("**/#/setup")
    visitor.open("compare")
    expect(settled(page)).to_contain_text("Fits rules 0.81")
    expect(page.locator("#steps .mark")).to_have_text(["✓"] * 5)
    expect(page.locator("#other-rules")).to_contain_text("Does not fit rules 0.82")
    set_up(page, brawl())
    expect(page.locator("#steps h3").last).to_contain_text("1. ours L1: attack theirs R1")


def test_a_first_visit_offers_an_example_in_chinese_and_half_a_window(visit, site):
    page = visit(site, locale="zh-CN", viewport={"width": 700, "height": 900}).open("compare")
    page.get_by_role("link", name="查看示例").click()
    expect(page.locator("#verdict h2")).to_have_text("✓ 与规则 0.82 相符")
    line(page, "反击").get_by_label("伤害").fill("9999")
    expect(page.locator("#open-rules")).to_contain_text("只有英文")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
