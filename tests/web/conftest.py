import shutil

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright
from webbed import OFFLINE, Site, Visitor

from oldensim.web.app import make_app
from oldensim.web.served import Served


@pytest.fixture
def api(tmp_path, monkeypatch):
    """The API in this process, on the starter pack, with an empty shelf."""
    monkeypatch.setenv("OLDENSIM_HOME", str(tmp_path))
    with TestClient(make_app(Served()), base_url="http://127.0.0.1/api") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    """For one module, as Playwright keeps an event loop running that other tests could not live with."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """On the starter pack."""
    served = Site(tmp_path_factory.mktemp("site"))
    yield served
    served.stop()


@pytest.fixture(scope="module")
def game_site(archive, tmp_path_factory):
    served = Site(tmp_path_factory.mktemp("site"), "--game", str(archive))
    yield served
    served.stop()


@pytest.fixture
def visit(browser):
    """Makes visitors: `visit(site, locale="zh-CN")`. None may meet a console error."""
    visitors = []

    def visit(site, **settings):
        visitors.append(Visitor(browser, site, **settings))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
