"""Jobs for the tests of the workers, which import them by name."""

import os
import time
from pathlib import Path

from oldensim.errors import IllegalAction


def square(number):
    return number * number


def pid(_):
    return os.getpid()


def nap(seconds):
    time.sleep(seconds)
    return seconds


def chatter(number):
    print("noise")
    os.write(1, b"more noise")
    return number


def picky(number):
    if number == 3:
        raise IllegalAction("three is refused")
    return 1 / (5 - number)


def die(status):
    os._exit(status)


def die_once(marker):
    if not Path(marker).exists():
        Path(marker).touch()
        os._exit(1)
    return "second try"


def hang(marker):
    """Leaves its process id there."""
    Path(marker).write_text(str(os.getpid()))
    while True:
        pass


def held(job):
    """The first try hangs until its Dask worker is killed, and says which that is."""
    number, marker = job
    if marker and not Path(marker).exists():
        Path(marker).write_text(str(os.getppid()))
        time.sleep(600)
    return number * number
