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

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from webbed import Site  # noqa: E402

SCENARIO = tomllib.loads((ROOT / "examples/full-battle.toml").read_text(encoding="utf-8"))
SCENARIO["left"]["hero"] |= {"mana": 500, "spells": {"Fireball": 2}}
ROUNDS = (2, 3)  # in the middle of the battle
AIMS = 8  # of each kind, in each position


def get(reply):
    return reply.raise_for_status().json()


def positions(api):
    """A battle of two agents in which the left is then given to a player, at each of its turns in those rounds."""
    seats = {"left": "guards", "right": "hasty"}  # guards cast nothing, so the spell stays ready
    showing = get(api.post("/battles", json={"scenario": SCENARIO, "seats": seats}))
    battle, steps = f"/battles/{showing['id']}", []
    while showing["outcome"] is None and showing["round"] <= max(ROUNDS):
        if showing["round"] in ROUNDS and showing["turn"]["to_act"] == "left":
            steps.append(showing["at"])
        showing = get(api.post(f"{battle}/answer"))
    get(api.put(f"{battle}/seats", json=seats | {"left": "player"}))
    return battle, steps


def aims(api, battle, step):
    """Some of each kind, the same in every run."""
    found, rng = defaultdict(list), random.Random(step)
    for offer in get(api.post(f"{battle}/steps/{step}"))["turn"]["offers"]:
        if not offer["refusal"] and (offer["key"] == "usual" or offer["title"] == "Fireball"):
            for aim in get(api.post(f"{battle}/aims", json={"key": offer["key"]}))["aims"]:
                found[{"move": "moves", "attack": "attacks", "cast": "area spells"}[aim["action"]["do"]]].append(aim)
    return [(kind, aim) for kind, each in found.items() for aim in rng.sample(each, min(AIMS, len(each)))]


def through_the_api(api, battle, steps):
    for step in steps:
        for kind, aim in aims(api, battle, step):
            began = time.perf_counter()
            get(api.post(f"{battle}/preview", json=aim["action"]))
            yield kind, 1000 * (time.perf_counter() - began)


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
        with tempfile.TemporaryDirectory() as home:
            site = Site(home, "--game", content)
            try:
                battle, steps = positions(site.api)
                for load, during in ("idle", nullcontext(lambda: None)), ("simulating", simulation(site.api)):
                    with during as watch:
                        report(f"{name}, {load}", through_the_api(site.api, battle, steps), watch)
            finally:
                site.stop()


if __name__ == "__main__":
    main()
