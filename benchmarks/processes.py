"""The processor time of whole processes, and the one that they are compared with."""

import os
import resource
import subprocess
import sys
import time

BASELINE = ["-c", "import pydantic, typer, rich.console"]
TRIES = 7


def spent(run):
    """Seconds of processor time, with that of the processes that it waits for."""

    def now():
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = now()
    run()
    return now() - start


def python(*arguments, **variables):
    """With bytecode kept, as in an install."""
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | variables
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL, env=env)


def seconds(arguments):
    return spent(lambda: python(*arguments))
