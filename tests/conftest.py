import os
import signal
from pathlib import Path

import pytest

from oldensim.content.catalog import load_content

pytest.register_assert_rewrite("invariants", "terminal")
from terminal import User  # noqa: E402


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """No test meets the user's setting, cache or installed game. Subprocesses inherit this, and so share one cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OLDENSIM_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("OLDENSIM_GAME", "starter")
        patch.delenv("OLDENSIM_LANG", raising=False)
        yield


@pytest.fixture(scope="session")
def archive(pytestconfig):
    """The path of the game's Core.zip."""
    if not os.environ.get("OLDENSIM_ARCHIVE"):
        pytest.skip("OLDENSIM_ARCHIVE does not name the game's Core.zip")
    return Path(pytestconfig.invocation_params.dir, os.environ["OLDENSIM_ARCHIVE"])


@pytest.fixture(scope="session")
def game(archive):
    """The imported game, as `Content`."""
    return load_content(archive)


@pytest.fixture
def user(tmp_path, monkeypatch, capsys):
    """Types commands in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return User(tmp_path, monkeypatch, capsys)


@pytest.fixture(params=["starter", "game"])
def content(request):
    """None for the starter pack."""
    return request.getfixturevalue("game") if request.param == "game" else None
