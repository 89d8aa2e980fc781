"""Take the READMEs' pictures, on the starter pack: `PYTHONPATH=tests python tests/web/write_pictures.py`."""

import shutil
import tempfile
import tomllib
from pathlib import Path

from fights import begin
from playwright.sync_api import sync_playwright
from webbed import OFFLINE, Site, Visitor

SCENARIO = tomllib.loads(Path("examples/full-battle.toml").read_text("utf-8")) | {"seed": 1}


def melee(site):
    """A battle in which the player can walk up to an enemy and strike, and that strike."""
    showing = begin(site.api, SCENARIO, right="quick")
    path = f"/battles/{showing['id']}"
    while True:
        aims = site.api.post(f"{path}/aims", json={"key": "usual"}).json()["aims"]
        strikes = [aim for aim in aims if aim["origin"] and len(aim["action"].get("path", [])) > 2]
        if strikes and showing["round"] > 1:
            return showing["id"], strikes[0]
        shots = [aim["action"] for aim in aims if "target" in aim["action"]]
        showing = site.api.post(f"{path}/actions", json=shots[0] if shots else {"do": "skip"}).json()


with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
    site = Site(home, "--game", "starter")
    try:
        id, aim = melee(site)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        for locale, name in ("en-US", "board.png"), ("zh-CN", "board.zh.png"):
            visitor = Visitor(browser, site, locale=locale, viewport={"width": 1440, "height": 860})
            visitor.open(f"battle/{id}").wait_for_selector(".shade.target polygon")
            visitor.hover(aim["at"], aim["origin"])
            visitor.page.wait_for_selector(".forecast")
            visitor.page.screenshot(path=f"docs/{name}")
    finally:
        site.stop()
