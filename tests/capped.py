"""Running Python in a process of its own, under limits that the system enforces."""

import os
import subprocess
import sys

import pytest

COMMAND = "from oldensim.cli import main; main()"


def capped(code, *arguments, **limits):
    """Each limit is named as in `resource`: AS=2**30. Windows has no such limits."""
    pytest.importorskip("resource")
    caps = "".join(f"resource.setrlimit(resource.RLIMIT_{name}, ({most}, {most}))\n" for name, most in limits.items())
    command = [sys.executable, "-B", "-c", f"import resource\n{caps}{code}", *map(str, arguments)]
    env = os.environ | {"PYTHONUTF8": "1"}
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env, check=False)
