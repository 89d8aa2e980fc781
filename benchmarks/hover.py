"""A hover's preview on a real server on loopback, idle and while a simulation runs. The target is 50 ms."""

import argparse
import random
import shutil
import statistics
import sys
import tempfile
import time
import tomllib
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from webbed import OFFLINE, Site, Visitor  # noqa: E402

SCENARIO = tomllib.loads((ROOT / "examples/full-battle.toml").read_text(encoding="utf-8"))
SCENARIO["left"]["hero"] |= {"mana": 500, "spells": {"Fireball": 2}}
ROUNDS = (2, 3)  # in the middle of the battle
AIMS = 8  # of each kind, in each position
# From the pointer's move to the end of the frame that has the new preview.
STOPWATCH = """
addEventListener("pointermove", ({ timeStamp }) => {
  const [panel, old] = [document.getElementById("preview"), document.querySelector(".forecast")];
  if (!panel) return;
  window.drawn = new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if ([null, old].includes(panel.querySelector(".forecast"))) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    });
    watcher.observe(panel, { childList: true });
    setTimeout(() => resolve(null), 20000);
  });
}, true);
"""


def get(reply):
    return reply.raise_for_status().json()


def positions(api):
    """A battle, and the player's turns in those rounds. The player casts nothing, so the spell stays ready."""
    showing = get(api.post("/battles", json={"scenario": SCENARIO, "seats": {"right": "hasty"}}))
    battle, steps, rng = f"/battles/{showing['id']}", [], random.Random(0)
    while showing["outcome"] is None and showing["round"] <= max(ROUNDS):
        steps += [showing["at"]] * (showing["round"] in ROUNDS)
        legal = get(api.get(f"{battle}/legal"))["actions"]
        attacks, moves, skips = ([each for each in legal if each["do"] == do] for do in ("attack", "move", "skip"))
        showing = get(api.post(f"{battle}/actions", json=rng.choice(attacks or moves or skips)))
    return battle, steps


def aims(api, battle, step):
    """Some of each kind, the same in every run."""
    found, rng = defaultdict(list), random.Random(step)
    for offer in get(api.post(f"{battle}/steps/{step}"))["turn"]["offers"]:
        if not offer["refusal"] and (offer["key"] == "usual" or offer["title"] == "Fireball"):
            for aim in get(api.post(f"{battle}/aims", json={"key": offer["key"]}))["aims"]:
                found[{"move": "moves", "attack": "attacks", "cast": "area spells"}[aim["action"]["do"]]].append(
                    aim | {"key": offer["key"]}
                )
    return [(kind, aim) for kind, each in found.items() for aim in rng.sample(each, min(AIMS, len(each)))]


def through_the_api(api, battle, steps):
    for step in steps:
        for kind, aim in aims(api, battle, step):
            began = time.perf_counter()
            get(api.post(f"{battle}/preview", json=aim["action"]))
            yield kind, 1000 * (time.perf_counter() - began)


def in_chromium(visitor, battle, steps):
    page = visitor.page
    for step in steps[::2]:
        by_hex = {(aim["key"], *aim["at"]): kind for kind, aim in aims(visitor.site.api, battle, step)}
        page.goto("about:blank")
        visitor.open(battle.replace("/battles", "battle"))
        chosen = None
        for (key, *spot), kind in by_hex.items():  # each hex once, as the page remembers a preview
            if key != chosen and key != "usual":
                page.click("#open-spellbook")
                page.click(f'[id="offer-{key}"]')
            if key != chosen:
                page.wait_for_selector(".shade.target polygon, .shade.reach polygon", state="attached")
                page.wait_for_timeout(300)
            chosen = key
            visitor.hover(spot)
            spent = page.evaluate("window.drawn")
            assert spent is not None, f"no preview came for {spot}"
            yield kind, spent


@contextmanager
def browser():
    if not (chromium := shutil.which("chromium")):
        print("chromium is not on PATH, so only the API is timed")
        yield None
        return
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@contextmanager
def simulation(api):
    """Gives what keeps it from being cancelled as unwatched."""
    job = f"/jobs/{get(api.post('/jobs/simulate', json={'scenario': SCENARIO, 'seconds': 600}))['id']}"

    def watch():
        found = get(api.get(job))
        assert found["ended"] is None, found
        return found["result"]

    while not watch():
        time.sleep(0.1)
    yield watch
    api.delete(job)


def report(title, timings, watch):
    by_kind = defaultdict(list)
    for kind, spent in timings:
        by_kind[kind].append(spent)
        watch()
    for kind, times in sorted(by_kind.items()):
        high = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"{f'{title}, {kind}':44}{len(times):6}{statistics.median(times):9.1f}{high:9.1f}{max(times):9.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", help="Also time it on this Core.zip.")
    game = parser.parse_args().game
    print(f"{'Milliseconds':44}{'Hovers':>6}{'Median':>9}{'95%':>9}{'Worst':>9}")
    for name, content in {"starter": "starter", **({"game": game} if game else {})}.items():
        with tempfile.TemporaryDirectory() as home, browser() as chromium:
            site = Site(home, "--game", content)
            try:
                battle, steps = positions(site.api)
                if visitor := chromium and Visitor(chromium, site):
                    visitor.page.add_init_script(STOPWATCH)
                for load, during in ("idle", nullcontext(lambda: None)), ("simulating", simulation(site.api)):
                    with during as watch:
                        report(f"{name}, {load}, API", through_the_api(site.api, battle, steps), watch)
                        if visitor:
                            report(f"{name}, {load}, Chromium", in_chromium(visitor, battle, steps), watch)
            finally:
                site.stop()


if __name__ == "__main__":
    main()
