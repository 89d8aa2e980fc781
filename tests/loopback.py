"""A real Dask cluster, started by its own commands, that can use no address but 127.0.0.1."""

import json
import os
import runpy
import subprocess
import sys
import time

HOST = "127.0.0.1"


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise TimeoutError


class Loopback:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self):
        return self._start("worker", self.address, "--no-nanny", "--nthreads", "1", "--local-directory", self.folder)

    def _start(self, *words):
        command = [
            sys.executable,
            __file__,
            *words,
            "--host",
            HOST,
            "--no-dashboard",
            "--dashboard-address",
            f"{HOST}:0",
        ]
        with (self.folder / f"{len(self.processes)}.log").open("wb") as log:
            # A worker must need no game.
            env = os.environ | {"OLDENSIM_GAME": "no such game"}
            self.processes.append(subprocess.Popen(command, cwd=self.folder, env=env, stdout=log, stderr=log))
        return self.processes[-1]

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()


def _keep_to_loopback(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto") and isinstance(address := arguments[1], tuple):
        assert address[0] == HOST, address


if __name__ == "__main__":
    sys.addaudithook(_keep_to_loopback)
    from distributed.comm.inproc import global_manager

    global_manager._ip = HOST  # or Dask finds it by routing towards a public address
    runpy.run_module("dask", run_name="__main__")
