"""What each command, Python call and web request costs on a usual input, and on one ten times its size.

Run it on the compiled build, installed with the `dev` extra: python benchmarks/scaling.py [--game PATH]
"""

import argparse
import gc
import os
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

from fastapi.testclient import TestClient
from inputs import EXAMPLES, FULL, Inputs
from processes import BASELINE, python, seconds, spent
from speed import chess_game, rate

import oldensim
from oldensim.cli import spare_needless_work
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.menu import USUAL
from oldensim.lab.hosting.shelf import Shelf
from oldensim.tui.sitting import Sitting
from oldensim.web.app import make_app
from oldensim.web.served import Served

SIZES = 1, 10
SLACK = 1.5  # how much faster than its job a cost may seem to grow, by noise and the processor's caches
BRIEF = 0.02  # seconds; a task that takes less is repeated within a try
QUICK = {"agents": "quick", "workers": 1}
PLAYERS = {"left": "player", "right": "player"}


class Task(NamedTuple):
    label: str
    job: int  # how much more there is to do at the larger size
    run: Callable[[], object]
    prepare: Callable[[], object] = lambda: None  # before each try, untimed


def commands(given):
    def command(label, job, *arguments):
        return Task(label, job, lambda: python("-m", "oldensim", *arguments, OLDENSIM_GAME=given.game))

    def first_start():
        home = tempfile.mkdtemp(dir=given.folder)
        python("-m", "oldensim", "run", small, "--game", given.game, OLDENSIM_HOME=home)

    size, small, quick = given.size, EXAMPLES / "reavers-strike-twice.toml", ["--agents", "quick", "--workers", 1]
    hosts, long, crowd = (given.file(f"{name}.json", getattr(given, name)) for name in ("hosts", "long", "crowd"))
    varied = [word for change in given.variants for word in ("--vary", change)]
    yield command("run, two stacks", 1, "run", small)
    yield Task("run, two stacks, with no cache", 1, first_start)
    yield command("run, large counts", 1, "run", hosts)
    yield command("run, 8 and 80 stacks", 100, "run", crowd)
    yield command("run, 18 and 180 summons", 10, "run", given.file("summoning.json", given.summoning))
    yield command("run --mod, 200 and 2,000 rows", 10, "run", small, "--mod", given.pack)
    yield command("run --save, 1,400 and 14,000 actions", 10, "run", long, "--save", given.folder / "saved.json")
    yield command("replay of that", 10, "replay", given.record)
    yield command("replay --watch", 10, "replay", given.record, "--watch")
    yield command("preview, large counts", 1, "preview", hosts)
    yield command("preview --all, 8 and 80 stacks", 10, "preview", crowd, "--all")
    yield command("duel, large counts", 1, "duel", f"{100 * size} Reaver", f"{12 * size} Phoenix")
    yield command("duel, 10,000 and 100,000 samples", 10, "duel", "100 Reaver", "12 Phoenix", "-n", 10_000 * size)
    yield command("audit, 24 and 150 actions", 10, "audit", given.file("witnessed.json", given.witnessed))
    yield command("simulate, 500 and 5,000 battles", 10, "simulate", hosts, "-n", 500 * size, *quick)
    yield command("simulate, 1 and 10 variants", 10, "simulate", hosts, "-n", 200, *varied, *quick)
    yield command("matchups, 20 and 200 battles a pair", 10, "matchups", "-n", 20 * size, "--workers", 1)
    yield command("advise, 20 and 200 battles an action", 10, "advise", hosts, "-n", 20 * size, *quick)
    yield command("optimise, 500 and 5,000 battles", 10, "optimise", hosts, "-n", 500 * size, *quick)
    yield command("arena, 4 and 40 games", 10, "arena", "quick", "random", "-n", 4 * size, "--workers", 1)
    yield command("rules", 1, "rules")
    yield command("game show, 200 and 2,000 more rows", 10, "game", "show", "Phoenix", "--mod", given.pack)
    yield command("game versions", 1, "game", "versions")
    yield command("game check", 1, "game", "check")
    yield command("game diff, with the starter pack", 1, "game", "diff", "starter", given.game)


def calls(given):
    size, game, finished = given.size, given.game, given.finished
    yield Task("load, large counts", 1, lambda: given.load(given.hosts))
    yield Task("load, 200 and 2,000 more rows", 10, lambda: oldensim.load(FULL, game=game, mods=given.pack))
    yield Task("load, 18 and 180 summons", 10, lambda: given.load(given.summoning))
    yield Task("play, 1,400 and 14,000 actions", 10, lambda: given.played(given.long))
    yield Task("its events", 10, finished.events)
    yield Task("its public events", 10, lambda: finished.events("left"))
    yield Task("its record", 10, finished.record)
    yield Task("save it", 10, lambda: finished.save(given.folder / "saved.json"))
    yield Task("load it", 10, lambda: given.load(given.record))
    yield Task("clone it", 1, finished.clone)
    for name, job, battle in (
        ("large counts", 1, given.load(given.hosts)),
        ("8 and 80 stacks", 10, given.load(given.crowd)),
    ):
        yield from of_position(battle, name, job, game)
    yield Task("audit, 24 and 150 actions", 10, lambda: oldensim.audit(given.witnessed, game=game).to_json())
    yield Task("simulate, 500 and 5,000", 10, lambda: oldensim.simulate(FULL, n=500 * size, game=game, **QUICK))
    view = (battle := given.load(FULL)).view(battle.to_act)
    yield Task("advise, 20 and 200", 10, lambda: oldensim.advise(view, n=20 * size, **QUICK))
    yield Task("optimise, 500 and 5,000", 10, lambda: oldensim.optimise(FULL, n=500 * size, game=game, **QUICK))
    yield Task("arena, 4 and 40", 10, lambda: oldensim.arena("quick", "random", games=4 * size, workers=1, game=game))


def of_position(battle, name, job, game):
    while not (attacks := [action for action in battle.legal_actions() if action.do == "attack"]):
        battle.apply(oldensim.Action("skip"))
    view = battle.view(battle.to_act)
    sent, guess = view.to_json(), {"skills": {"Sorcery": 3}}
    yield Task(f"{name}: every legal action", job, lambda: list(battle.clone().legal_actions()))
    yield Task(f"{name}: clone and apply", job, lambda: battle.clone().apply(attacks[0]))
    yield Task(f"{name}: to_json", job, battle.to_json)
    yield Task(f"{name}: view and sample", job, lambda: battle.view("left").sample(1))
    yield Task(f"{name}: a view to JSON", job, view.to_json)
    yield Task(f"{name}: a view from JSON", job, lambda: oldensim.View.from_json(sent))
    yield Task(f"{name}: preview", job, lambda: oldensim.preview(view, attacks[0]))
    yield Task(f"{name}: odds", job, lambda: oldensim.odds(view, attacks[0], 2000))
    if view.enemy_hero == "secret":
        yield Task(f"{name}: assuming", job, lambda: view.assuming(guess, game=game))


class Site:
    """The web app in this process, with a shelf of its own."""

    def __init__(self, given):
        spare_needless_work()  # as `serve` and `play` do
        self.served = Served(given.game)
        self.served.shelf = Shelf(given.folder / f"{time.time_ns()}.sqlite")
        self.client = TestClient(make_app(self.served), base_url="http://127.0.0.1/api")

    def ask(self, route, body=None):
        method, path = route.split()
        answer = self.client.request(method, path, **{"content" if isinstance(body, bytes) else "json": body})
        assert answer.is_success, answer.text
        return answer

    def task(self, label, job, route, body=None, before=None):
        return Task(label, job, lambda: self.ask(route, body), lambda: before and self.ask(before))

    def begin(self, scenario):
        return f"/battles/{self.ask('POST /battles', {'scenario': scenario, 'seats': PLAYERS}).json()['id']}"

    def restart(self):
        self.served._held.clear()

    def job(self, kind, body):
        with self.client:  # its end waits for the job's process, whose time then counts
            job = self.ask(f"POST /jobs/{kind}", body).json()
            while not job["ended"]:
                time.sleep(0.2)
                job = self.ask(f"GET /jobs/{job['id']}").json()
        assert not job["error"], job["error"]


def long_record(given):
    site, raw, last = Site(given), given.record.read_bytes(), 1400 * given.size
    task, here = site.task, f"/battles/{site.ask('POST /files', raw).json()['battle']}"
    late, skip = f"POST {here}/steps/{last - 5}", {"do": "skip"}
    yield task("open it", 10, "POST /files", raw)
    yield Task("show its start after a restart", 10, lambda: site.ask(f"POST {here}/steps/0"), site.restart)
    yield Task("show its end after a restart", 10, lambda: site.ask(late), site.restart)
    yield Task("the same, to one side", 10, lambda: site.ask(f"{late}?side=left"), site.restart)
    yield task("show it again", 1, f"GET {here}", before=late)
    yield task("scrub to the middle", 1, f"POST {here}/steps/{last // 2}", before=late)
    yield task("undo", 1, f"POST {here}/undo", before=late)
    yield task("save it", 10, f"GET {here}/record")
    back = f"POST {here}/positions/{last - 5}"
    yield task("branch near the end", 1, f"POST {here}/actions", skip, before=back)
    branch = f"POST {here}/positions/{last + 1}"
    yield task("go to another line", 1, f"POST {here}/positions/{last}", before=branch)
    yield task("the same, as one side", 1, f"POST {here}/positions/{last}?side=left", before=f"{branch}?side=left")
    yield task("change seats", 1, f"PUT {here}/seats", PLAYERS)
    yield task("reveal", 1, f"POST {here}/reveal")

    bout = Bout.of_record(given.finished.record(), PLAYERS)
    sitting, ways = Sitting(bout, site.served.shelf, still=True), cycle([-1, 1])

    def press(key):
        return lambda: (key(), sitting.keep())

    def near_the_end():
        sitting.follow(last - 5)
        sitting.keep()

    yield Task("a key in the terminal app: step", 1, press(lambda: sitting.step(next(ways))), near_the_end)
    yield Task("a key in the terminal app: undo", 1, press(sitting.undo), near_the_end)
    yield Task("a key in the terminal app: act", 1, press(lambda: sitting.play(skip)), near_the_end)


def requests(given):
    site, size = Site(given), given.size
    for name, job, scenario in (("large counts", 1, given.hosts), ("8 and 80 stacks", 10, given.crowd)):
        yield from of_battle(site, scenario, name, job)
    task, stated, seen = site.task, {"scenario": given.summoning}, {"scenario": given.witnessed}
    yield task("18 and 180 summons: begin", 10, "POST /battles", stated | {"seats": PLAYERS})
    yield task("18 and 180 summons: show", 1, f"GET {site.begin(given.summoning)}")
    yield task("18 and 180 summons: opening", 10, "POST /openings", stated)
    yield task("18 and 180 summons: tidy", 10, "POST /scenarios", stated)
    yield task("18 and 180 summons: as TOML", 10, "POST /scenarios/toml", stated)
    yield task("audit, 24 and 150 actions", 10, "POST /audits", seen)
    yield task("its aims", 10, "POST /audits/aims", seen | {"key": USUAL})
    yield task("its report", 10, "POST /audits/report", seen)
    pair = {"attacker": {"creature": "Reaver", "count": 100 * size}, "defender": {"creature": "Phoenix"}}
    yield task("duel, large counts", 1, "POST /duels", pair)
    yield task("a typed army", 1, "POST /typed/army", {"text": f"{100 * size} Reavers, 12 Phoenixes"})
    yield task("a typed hero", 1, "POST /typed/hero", {"text": "attack 5, Expert Offense, Haste 2"})
    for path in ("about", "words/zh", "examples", "game", "catalogue", "catalogue/creatures/skeleton"):
        yield task(path, 1, f"GET /{path}")

    quick, here = {"agents": {"left": "quick", "right": "quick"}}, site.begin(FULL).removeprefix("/battles/")
    variants = [{"name": str(number), "scenario": FULL} for number in range(size - 1)]
    for label, kind, body in (
        ("simulate, 1 and 10 variants", "simulate", {"scenario": FULL, "variants": variants, "battles": 200}),
        ("advise, 20 and 200", "advise", {"battle": here, "battles": 20 * size}),
        ("optimise, 500 and 5,000", "optimise", {"scenario": FULL, "battles": 500 * size}),
        ("play battle 100 and 1,000", "play", {"scenario": FULL, "number": 100 * size}),
    ):
        yield Task(f"a job and its process: {label}", 10, lambda kind=kind, body=body: site.job(kind, body | quick))

    site, record = Site(given), given.load(FULL).record()
    for number in range(40 * size):
        site.served.shelf.keep(Bout.of_record(record, PLAYERS))
        site.served.shelf.keep_named("armies", str(number), FULL["left"])
    army, begun = {"name": "ours", "value": FULL["left"], "replace": True}, []
    yield site.task("40 and 400 kept: list the battles", 10, "GET /battles")
    yield site.task("40 and 400 kept: begin another", 1, "POST /battles", {"scenario": FULL, "seats": PLAYERS})
    delete = lambda: site.ask(f"DELETE {begun.pop()}")  # noqa: E731
    yield Task("40 and 400 kept: delete one", 1, delete, lambda: begun.append(site.begin(FULL)))
    yield site.task("40 and 400 kept: list the armies", 10, "GET /named")
    yield site.task("40 and 400 kept: keep an army", 10, "POST /named/armies", army)
    yield site.task("40 and 400 kept: delete an army", 10, "DELETE /named/armies?name=ours")
    yield site.task("choose the game", 1, "PUT /game", {"path": given.game})


def of_battle(site, scenario, name, job):
    here, task = site.begin(scenario), site.task
    while not (attacks := [each for each in site.ask(f"GET {here}/legal").json()["actions"] if each["do"] == "attack"]):
        site.ask(f"POST {here}/actions", {"do": "skip"})
    back = f"POST {here}/positions/{site.ask(f'GET {here}').json()['position']}"
    yield task(f"{name}: opening", job, "POST /openings", {"scenario": scenario})
    yield task(f"{name}: begin", job, "POST /battles", {"scenario": scenario, "seats": PLAYERS})
    for label, path in {"show": "", "view": "/view", "legal": "/legal"}.items():
        yield task(f"{name}: {label}", job, f"GET {here}{path}", before=back)
    yield task(f"{name}: aims", job, f"POST {here}/aims", {"key": USUAL})
    yield task(f"{name}: preview", job, f"POST {here}/preview", attacks[0])
    yield task(f"{name}: act", job, f"POST {here}/actions", attacks[0], before=back)
    site.ask(f"PUT {here}/seats", {"left": "quick", "right": "quick"})
    yield task(f"{name}: an agent answers", job, f"POST {here}/answer", before=back)


def compare(pair, unit, tries):
    """The best of the tries, taken in turn with the unit. The first may fill caches."""

    def timed(task):
        times = []
        while sum(times) < BRIEF and len(times) < 50:
            task.prepare()
            times.append(spent(task.run))
        return min(times)

    gc.unfreeze()
    gc.collect()
    gc.freeze()  # what the other tasks hold is not this one's to scan
    rounds = [[*map(timed, pair), unit()] for _ in range(tries)]
    small, large, one = map(min, zip(*rounds, strict=True))
    label, job = pair[0][:2]
    verdict = "  GROWS TOO FAST" if large / small > job * SLACK else ""
    costs = "".join(f"{cost / one:10,.{0 if cost > 100 * one else 1}f}" for cost in (small, large))
    print(f"{label:56}{costs}{large / small:8.1f}{job:5}{1000 * large:10,.1f}{verdict}", flush=True)


def main():
    imports, ply = lambda: seconds(BASELINE), lambda: 1 / rate(chess_game, 0.02, 2)
    parts = {
        "commands": ("Commands, in imports of the libraries", commands, imports),
        "python": ("Python calls, in plies", calls, ply),
        "record": ("1,400 and 14,000 actions in the apps, in plies", long_record, ply),
        "web": ("Other web requests, in plies", requests, ply),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="starter", help="in place of the starter pack")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--tries", type=int, default=3, help="of each task, of which the best counts")
    options = parser.parse_args()
    print(f"{'compiled' if oldensim.COMPILED else 'UNCOMPILED'} build, {os.path.basename(options.game)}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OLDENSIM_HOME"] = folder
        inputs = [Inputs(size, options.game, folder) for size in SIZES]
        for title, tasks, unit in [parts[options.only]] if options.only else parts.values():
            print(f"\n{title:60}{'usual':>6}{'large':>10}{'growth':>8}{'job':>5}{'large, ms':>10}")
            for pair in zip(*map(tasks, inputs), strict=True):
                compare(pair, unit, options.tries)


if __name__ == "__main__":
    main()
