"""Only the panel's own pages can read or change anything."""

import re
from contextlib import closing
from http.client import HTTPConnection

import pytest
import socketio
import websocket

from tests.referee.table import auth
from tests.web.tab import Refusal, Tab

FOREIGN = "http://other.example"


def ask(server, method, path, headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers


def csrf_token(server):
    return re.search(r'name="csrf-token" content="([^"]+)"', server.get("/setup"))[1]


@pytest.fixture
def tab(server):
    with closing(Tab.paired(server)) as paired:
        yield paired


def test_a_change_needs_the_token_and_the_panels_own_origin(server, tab):
    token = {"X-CSRF-Token": csrf_token(server)}
    for headers in ({}, {"X-CSRF-Token": "guess"}, token | {"Origin": FOREIGN}):
        assert ask(server, "POST", "/pairings/1/revoke", headers)[0] == 403
    assert "error" not in tab.call("cards", {"keys": []})


def test_a_revoked_pairing_is_cut_off(server, tab):
    headers = {"X-CSRF-Token": csrf_token(server), "Origin": server.address}
    assert ask(server, "POST", "/pairings/1/revoke", headers)[0] == 200
    assert "Foundry is not connected" in server.get("/connection")
    with pytest.raises(Refusal) as refused:
        Tab(server, auth(token=tab.token))
    assert refused.value.code == "unpaired"


def test_another_origin_is_not_allowed_to_read_or_frame_a_page(server):
    _, _, headers = ask(server, "GET", "/setup", {"Origin": FOREIGN})
    assert "Access-Control-Allow-Origin" not in headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


def test_a_wrong_host_gets_no_page_and_no_socket(server):
    host = f"other.example:{server.port}"
    status, page, _ = ask(server, "GET", "/setup", {"Host": host})
    assert status == 400
    assert server.pairing_code() not in page
    address = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
    with pytest.raises(websocket.WebSocketBadStatusException, match="400"):
        websocket.create_connection(address, host=host, origin=f"http://{host}", timeout=20)


def test_the_socket_gives_its_token_only_to_the_panel(server):
    def first_event(**origin):
        with socketio.SimpleClient(reconnection=False, websocket_extra_options=origin) as client:
            client.connect(server.address, transports=["websocket"], namespace="/panel")
            return client.receive(timeout=20)

    assert first_event(origin=server.address) == ["token", csrf_token(server)]
    for origin in ({"origin": FOREIGN}, {"origin": "null"}, {"suppress_origin": True}):
        with pytest.raises(socketio.exceptions.ConnectionError):
            first_event(**origin)
