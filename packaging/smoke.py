"""Try an installed oldensim as its user would: `run`, `simulate` on two workers, and `serve`.

    python packaging/smoke.py [--compiled yes|no] [--bundle] COMMAND [WORD ...]

It needs only the standard library, and works in a folder whose name no single code page can write.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import chdir, contextmanager
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "src/oldensim/web/page"
PATIENCE = 300  # seconds
SCENARIO = {
    "left": {"stacks": [{"creature": "Reaver", "count": 100}]},
    "right": {"stacks": [{"creature": "Phoenix", "count": 12}]},
}
BOT = """
import os, pathlib

class Bot:
    def act(self, view, rng):
        pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()
        return rng.choice(view.legal_actions())
"""
BROWSER = "import sys; print(sys.argv[1], file=open('opened.txt', 'a'))"
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def output(command, *arguments):
    done = subprocess.run([*command, *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE)
    assert done.returncode == 0, f"{arguments} ended with {done.returncode}: {done.stderr.decode(errors='replace')}"
    return done.stdout


def fetch(address, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(address, data, {"Content-Type": "application/json"})
    with _direct.open(request, timeout=PATIENCE) as reply:
        raw = reply.read()
        return json.loads(raw) if reply.headers.get_content_type() == "application/json" else raw


def awaited(what, look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"{what} did not come"
        time.sleep(0.1)
    return found


@contextmanager
def serving(command):
    """Gives the address that the server prints."""
    log = Path("server.log")

    def address():
        assert server.poll() is None, f"the server ended: {log.read_bytes().decode(errors='replace')}"
        return re.search(rb"http://127\.0\.0\.1:\d+/", log.read_bytes())

    with (
        log.open("wb") as file,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file) as server,
    ):
        try:
            yield awaited("the server's address", address)[0].decode()
        finally:
            server.terminate()
            if b"Traceback" in log.read_bytes():
                print(log.read_bytes().decode("ascii", "backslashreplace"))


def try_run(command):
    played = json.loads(output(command, "run", "战斗.json", "--seed", "1", "--save", "回放.json", "--json"))
    assert played["outcome"] in ("left", "right")
    output(command, "replay", "回放.json")
    assert b"Reaver" in output(command, "run", "战斗.json")
    output(command, "run", "战斗.json", "--lang", "zh")


def try_simulate(command):
    Path("bot.py").write_text(BOT, encoding="utf-8")
    words = "simulate", "战斗.json", "-n", "20", "--seed", "1", "--agents", "bot.py:Bot,quick", "--json", "--workers"
    shared = json.loads(output(command, *words, "2"))
    assert len(list(Path().glob("*.pid"))) == 2, "the bot should have played in two processes"
    assert shared["battles"] == 20
    assert shared["actions"] == json.loads(output(command, *words, "1"))["actions"]


def try_page(address):
    files = [path.relative_to(PAGE).as_posix() for path in PAGE.rglob("*.*") if path.suffix != ".ts"]
    assert "index.html" in files
    for name in files:
        assert fetch(address + name), name
    assert fetch(f"{address}api/words/zh")["Focus"] == "专注"
    links = re.findall(r'(?:src|href)="/([^"]+)"', fetch(f"{address}docs").decode())
    assert any(link.endswith(".js") for link in links)
    for link in [*links, "openapi.json"]:
        assert fetch(address + link), link


def try_api(address):
    new = fetch(f"{address}api/battles", {"scenario": SCENARIO, "seats": {"left": "bot", "right": "quick"}})
    battle = f"{address}api/battles/{new['id']}"
    while (legal := fetch(f"{battle}/legal"))["outcome"] is None:
        fetch(f"{battle}/actions", max(legal["actions"], key=lambda action: action["do"] == "attack"))
    assert fetch(f"{battle}/record")["steps"]
    job = f"{address}api/jobs/" + fetch(f"{address}api/jobs/simulate", {"scenario": SCENARIO, "battles": 20})["id"]
    assert awaited("the job's end", lambda: fetch(job)["ended"]) == "done", fetch(job)["error"]


def try_serve(command, compiled):
    with serving([*command, "serve", "--port", "0", "--no-browser"]) as address:
        found = fetch(f"{address}api/about")["compiled"]
        assert compiled in (None, "yes" if found else "no"), f"compiled is {found}"
        try_page(address)
        try_api(address)


def try_double_click(command):
    opened = Path("opened.txt")
    opened.touch()
    Path("browser.py").write_text(BROWSER, encoding="utf-8")
    os.environ.update(BROWSER=f"{shlex.quote(sys.executable)} browser.py %s", OLDENSIM_PORT="0")
    with serving(command) as address:
        assert awaited("the page", lambda: opened.read_text("ascii").split()) == [address]
        os.environ["OLDENSIM_PORT"] = address.rpartition(":")[2].rstrip("/")
        output(command)
        assert opened.read_text("ascii").split() == [address, address]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--compiled", choices=["yes", "no"], help="fail if it is the other build")
    parser.add_argument("--bundle", action="store_true", help="take Python off the PATH, and try a double click too")
    parser.add_argument("program")
    parser.add_argument("words", nargs=argparse.REMAINDER)
    given = parser.parse_args()
    program = shutil.which(given.program) or parser.error(f"there is no program {given.program}")
    command = [os.path.abspath(program), *given.words]

    with tempfile.TemporaryDirectory(prefix="Zoë 玩家 игрок ", ignore_cleanup_errors=True) as folder, chdir(folder):
        for name in ("PYTHONPATH", "OLDENSIM_LANG"):
            os.environ.pop(name, None)
        os.environ.update(OLDENSIM_HOME=os.path.join(folder, "home"), OLDENSIM_GAME="starter")
        if given.bundle:
            os.environ["PATH"] = folder
        Path("战斗.json").write_text(json.dumps(SCENARIO), encoding="utf-8")
        trials = [(try_run,), (try_simulate,), (try_serve, given.compiled)] + [(try_double_click,)] * given.bundle
        for trial, *arguments in trials:
            trial(command, *arguments)
            print(f"{trial.__name__.removeprefix('try_')}: works", flush=True)


if __name__ == "__main__":
    main()
