from playwright.sync_api import expect


def picked(visitor):
    page = visitor.open("battles")
    page.get_by_role("link", name="Quick duel").click()
    page.click("#attacker [data-id=sunlight_cavalry]")
    page.click("#defender [data-id=lich]")
    expect(page.locator("#exchange h3")).to_have_text("24 Cavalry L1 against 64 Lich R1")  # 20,400 and 20,480 gold
    return page


def test_three_clicks_give_the_exchange_that_the_api_does(visit, site):
    page = picked(visit(site))
    asked = {"attacker": {"creature": "Cavalry"}, "defender": {"creature": "Lich"}}
    forecast = site.api.post("/duels", json=asked).json()["forecast"]
    low, middle, high = (run["lines"] for run in forecast["runs"])
    expect(page.locator("#exchange .packets li")).to_have_text(middle + low + high)
    expect(page.locator(".tolls [data-id=defender] td")).to_have_text(forecast["tolls"][0]["runs"])
    expect(page.locator(".odds")).to_contain_text("Chance to kill Lich R1")


def test_a_duel_is_changed_and_remembered(visit, site):
    page = picked(visit(site, viewport={"width": 700, "height": 900}))
    title = page.locator("#exchange h3")
    page.fill("#attacker-count", "32")
    expect(title).to_have_text("32 Cavalry L1 against 64 Lich R1")
    page.click("#equal-cost")
    expect(title).to_have_text("32 Cavalry L1 against 85 Lich R1")
    page.click("#swap")
    expect(title).to_have_text("85 Lich L1 against 32 Cavalry R1")
    page.select_option("#duel-distance", "7")
    page.fill("#attacker-hero", "attack 30")
    page.reload()
    expect(page.locator("#manner")).to_have_text("A shot from 7 hexes away")
    expect(page.locator("#attacker-card .stats")).to_contain_text("Attack▲42")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_slip_is_told_and_loses_nothing(visit, site):
    visitor = visit(site)
    page = picked(visitor)
    page.fill("#defender-statuses", "<b>Hast</b>")
    expect(page.locator("#exchange .fault")).to_contain_text("'<b>Hast</b>'")
    page.fill("#defender-count", "0")
    expect(page.locator("#exchange .fault")).to_contain_text("from 1 to 1,000,000")
    page.fill("#defender-count", "5")
    page.fill("#defender-statuses", "Haste 2")
    expect(page.locator("#exchange h3")).to_have_text("24 Cavalry L1 against 5 Lich R1")
    visitor.forgive_refusals()
