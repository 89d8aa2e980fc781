import socket

import pytest
from fights import skirmish

from oldensim.web.guard import MAX_REQUEST

NEW = {"scenario": skirmish()}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.example:80"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_sites_request_is_refused(api, headers):
    assert api.post("/battles", json=NEW, headers=headers).status_code == 403
    assert api.get("/battles").json() == []


@pytest.mark.parametrize("host", ["127.0.0.1:8177", "localhost:8177"])
def test_our_own_pages_request_is_answered(api, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert api.post("/battles", json=NEW, headers=headers).status_code == 201


def test_a_link_from_another_site_opens_the_page_but_not_in_a_frame(api):
    reply = api.get("http://127.0.0.1/", headers={"Sec-Fetch-Site": "cross-site"})
    assert reply.status_code == 200
    assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]


@pytest.mark.parametrize("body", [b" " * (MAX_REQUEST + 1), iter([b" " * MAX_REQUEST, b"{}"])], ids=["whole", "chunks"])
def test_a_request_past_the_limit_is_refused(api, body):
    assert api.post("/battles", content=body, headers={"Content-Type": "application/json"}).status_code == 413


@pytest.mark.parametrize("body", ["{", "[" * 100_000, '{"scenario": 1}', '{"scenario": {"\\ud800": 1}}', "\xff"])
def test_a_body_that_is_no_scenario_gets_one_message(api, body):
    reply = api.post("/battles", content=body.encode("latin-1"), headers={"Content-Type": "application/json"})
    assert reply.status_code in (400, 422)
    assert isinstance(reply.json()["detail"], str)


def test_a_port_that_is_taken_is_told_in_one_message(user):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in user.is_refused("serve", "--no-browser", "--port", str(taken.getsockname()[1]))
