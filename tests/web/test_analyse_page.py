"""The win chance, variants and the optimiser's plan, in a browser."""

import json
import re

import pytest
from playwright.sync_api import expect

import oldensim


def fight(ours=10, theirs=(8, 16), **left):
    """A few blows at close quarters."""
    own = {"id": "ours", "count": ours, "at": [5, 5], "stats": {"hp": 6, "damage": [1, 9], "initiative": 20}}
    other = {"creature": "skeleton", "count": list(theirs), "at": [6, 5]}
    return {"left": {"stacks": [own], **left}, "right": {"stacks": [other]}}


def keep_draft(page, scenario):
    page.evaluate("text => localStorage.setItem('oldensim.draft', text)", json.dumps(scenario))


def draft(page):
    return page.evaluate("JSON.parse(localStorage.getItem('oldensim.draft'))")


@pytest.fixture
def analysing(visit, site):
    def analysing(scenario, tab, **settings):
        visitor = visit(site, **settings)
        page = visitor.open("analyse")
        expect(page.locator(".screen.analyse .panel a")).to_have_attribute("href", "#/setup")
        keep_draft(page, scenario)
        visitor.open(f"analyse/{tab}")
        page.select_option("#analyse-left", "quick")
        return visitor, page

    return analysing


def run(page):
    with page.expect_response(lambda reply: reply.request.method == "POST" and "/jobs/" in reply.url):
        page.click("#run")
    finished(page)


def finished(page):
    expect(page.locator('.result[aria-busy="false"] table').first).to_be_visible()


def battles(page):
    return int(re.search(r"[\d,]+", page.inner_text(".played"))[0].replace(",", ""))


def test_the_win_chance_is_the_librarys_and_its_worst_battle_opens_on_the_board(analysing):
    visitor, page = analysing(fight(), "chance")
    page.select_option("#analyse-length", "battles 100")
    visitor.open("analyse/run")
    finished(page)
    expected = oldensim.simulate(fight(), n=100, agents="quick,guards", workers=1, game="starter").to_json()
    assert 0 < expected["wins"]["left"] < 100
    expect(page.locator(".headline")).to_have_text(f"{expected['wins']['left']}%")
    expect(page.locator(".played")).to_have_text("100 battles, quick against guards (approximate)")
    expect(page.locator(".worst-case p b")).to_have_text(f"{expected['worst_case']['wins']['left']}%")
    lost = expected["stacks"][1]["lost"]
    cells = page.locator(".losses.right tbody tr").first.locator("td").all_inner_texts()
    assert cells[2:6] == [str(lost[key]) for key in ("p5", "p50", "p95", "max")]
    expect(page.locator(".histograms .columns").last.locator("i")).to_have_count(len(expected["rounds"]["histogram"]))

    page.click("#watch-worst")
    expect(page.locator("#verified")).to_contain_text("verifies")
    page.keyboard.press("End")
    expect(page.locator("#verdict")).to_have_text("The right side wins")
    page.go_back()
    expect(page.locator(".headline")).to_have_text(f"{expected['wins']['left']}%")
    expect(page.locator(".stale")).to_have_count(0)

    visitor.open("battles")
    keep_draft(page, fight(11))
    visitor.open("analyse")
    expect(page.locator(".stale")).to_contain_text("Out of date")


def test_a_job_fills_in_outlives_a_visit_and_a_reload_and_is_cancelled(analysing):
    visitor, page = analysing(fight(), "chance")
    page.select_option("#analyse-length", "seconds 300")
    page.click("#run")
    expect(page.locator(".chart.trend polyline")).to_be_attached()
    expect(page.locator(".played")).not_to_have_text(page.inner_text(".played"))
    before = battles(page)
    visitor.open("battles")
    visitor.open("analyse")
    expect(page.locator("#run")).to_have_text("Cancel")
    page.click("#language")
    expect(page.locator(".losses.right")).to_contain_text("骷髅")
    expect(page.locator("progress")).to_be_visible()
    page.focus("#run")
    page.keyboard.press("Enter")
    expect(page.locator('.analyse [role="status"]')).to_contain_text("已取消")
    expect(page.locator("#run")).to_be_focused()
    assert battles(page) >= before


def test_variants_are_added_with_no_syntax_and_compared(analysing):
    scenario = fight(1, (20, 20), hero={"skills": {"skill_assault": 1}})
    visitor, page = analysing(scenario, "variants", viewport={"width": 700, "height": 900})
    expect(page.locator("#run")).to_be_disabled()
    page.click("#pin")
    visitor.open("battles")
    scenario["left"]["stacks"][0]["count"] = 900
    keep_draft(page, scenario)
    visitor.open("analyse")
    page.click('[id="vary-rules-0.81"]')
    page.click("#variant-1")
    page.fill("#vary-count", "950")
    page.keyboard.press("Enter")
    page.click("#vary-left-without")
    page.keyboard.press("Enter")
    page.select_option("#vary-stack", "right 0")
    page.fill("#vary-count", "5000")
    page.click("#vary-creature")
    page.keyboard.type("Phoenix\n")
    page.select_option("#analyse-length", "battles 100")
    run(page)

    rows = page.locator(".comparison tbody tr")
    names = ["The present fight", "Pinned 1: Left 1 ours", "Left: 900 ours → 950 ours"]
    expect(rows.locator("th")).to_have_text([*names, "Left: without Offense", "Right: 20 Skeleton → 5,000 Phoenix"])
    expect(rows.locator("td:nth-child(2) b")).to_have_text(["100%", "0%", "100%", "100%", "0%"])
    expect(rows.locator("td:nth-child(3) b")).to_have_text(["−100%", "0%", "0%", "−100%"])
    expect(rows.last).to_contain_text("Wins less")
    assert page.evaluate("document.documentElement.scrollWidth") <= 700
    assert draft(page) == scenario
    page.click("#language")
    expect(rows.first).to_contain_text("当前战斗")
    expect(page.locator(".stale")).to_have_count(0)


def test_the_optimisers_plan_is_shown_used_and_taken_back(analysing):
    scenario = {
        "left": {"stacks": [{"count": 40, "stats": {"hp": 9, "speed": 20, "initiative": 2}}]},
        "right": {"stacks": [{"count": 1, "at": [6, 5]}]},
    }
    _, page = analysing(scenario, "optimise")
    page.select_option("#analyse-aim", "0.5")
    page.select_option("#analyse-search", "battles 2000")
    run(page)
    expect(page.locator("#verdict")).to_contain_text("The smallest army found that wins at least 50%")
    expect(page.locator(".plans .own .token.left .count")).to_have_text(["40"])
    found = page.locator(".plans .found .token.left .count").all_text_contents()
    assert 0 < sum(map(int, found)) < 40

    page.click("#use-plan")
    expect(page.locator(".fight .token.left .count")).to_have_text(found)
    assert [str(stack["count"]) for stack in draft(page)["left"]["stacks"]] == found
    expect(page.locator(".stale")).to_have_count(0)
    page.click("#use-plan")
    assert draft(page) == scenario


def test_a_refusal_is_said_in_place(analysing):
    visitor, page = analysing(fight(), "optimise")
    page.select_option("#analyse-side", "right")
    page.click("#run")
    expect(page.locator('.fault[role="status"]')).to_contain_text("give your own army no ranges")
    keep_draft(page, fight() | {"arena": "<b>moon</b>"})
    visitor.open("analyse/run")
    expect(page.locator(".analyse .fault")).to_contain_text(["unknown arena '<b>moon</b>'"] * 2)
    visitor.forgive_refusals()
