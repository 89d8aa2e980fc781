"""Compile the hot modules with mypyc when a wheel is built and a C compiler works.

OLDENSIM_COMPILE=always fails rather than fall back; OLDENSIM_COMPILE=never builds a pure wheel.
"""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.errors import BaseError, CCompilerError

HOT = [
    "content/schema/*.py",
    "engine/**/*.py",
    "records/battle.py",
    "records/match.py",
    "records/snapshot.py",
    "analysis/previews.py",
    "analysis/odds.py",
    "analysis/rehearsal.py",
    "analysis/outcomes.py",
    "analysis/prices.py",
    "agents/guard*.py",
    "agents/appraisal.py",
    "agents/greedy.py",
    "agents/marching.py",
    "agents/rates.py",
    "agents/search.py",
    "agents/policy.py",
    "agents/quick.py",
    "agents/worth.py",
    "lab/simulating/tally.py",
    *[f"env/{name}.py" for name in ("entries", "layout", "numbering", "observing", "rewards", "slots", "steps")],
]


def compiler_works() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        build = Distribution({"ext_modules": [Extension("probe", [str(source)])]}).get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        try:
            build.ensure_finalized()
            build.run()
        except (BaseError, CCompilerError, OSError):
            return False
    return True


def extensions() -> list[Extension]:
    wanted = os.environ.get("OLDENSIM_COMPILE")
    if "bdist_wheel" not in sys.argv or wanted == "never" or (wanted != "always" and not compiler_works()):
        return []
    from mypyc.build import mypycify

    sources = [path for pattern in HOT for path in sorted(Path("src/oldensim").glob(pattern))]
    modules = [str(path) for path in sources if path.name != "__init__.py"]
    # The build environment lacks pydantic and the other libraries that only uncompiled modules use.
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    compiled = mypycify([*options, *modules], group_name="oldensim", debug_level="0")
    for extension in compiled:
        # Fused multiply-add would change roundings, and so battles, from one processor to the next.
        extension.extra_compile_args.append("/fp:strict" if os.name == "nt" else "-ffp-contract=off")
        if sys.platform == "linux":  # mypyc's error paths make the smallest functions look too large to inline
            extension.extra_compile_args += [
                "-fno-plt",
                "--param=max-inline-insns-auto=110",
                "--param=early-inlining-insns=20",
            ]
    return compiled


# A fresh folder each time, or a pure wheel would pick up the extensions of an earlier build.
with tempfile.TemporaryDirectory() as build_base:
    setup(ext_modules=extensions(), options={"build": {"build_base": build_base}})
