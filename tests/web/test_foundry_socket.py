"""The socket that Foundry calls, through the real server process."""

import copy
import random
import re

import pytest
import socketio

from heft.protocol.messages import PROTOCOL
from tests.referee.table import Actor, Table, auth, hello
from tests.web.tab import Refusal, Tab


@pytest.fixture
def tab(server):
    paired = Tab.paired(server)
    yield paired
    paired.close()


@pytest.fixture
def table(tab):
    in_memory = Table(tab.call, Actor("Ogre"), Actor("Fighter", player=True, x=1))
    in_memory.sync()
    return in_memory


def refusal(server, credentials, **options):
    with pytest.raises(Refusal) as refused:
        Tab(server, credentials, **options)
    return refused.value


@pytest.mark.parametrize(
    ("credentials", "code"),
    [
        (auth(), "unpaired"),
        (auth(token="guess"), "unpaired"),
        (auth(code="AAA-AAA"), "wrong_code"),
        (auth(admin=True), "invalid"),
        ({}, "invalid"),
    ],
)
def test_an_unpaired_socket_is_refused(server, credentials, code):
    assert refusal(server, credentials).code == code


def test_a_code_works_once_and_its_token_only_from_its_own_origin(server):
    code = server.pairing_code()
    tab = Tab.paired(server)
    tab.close()
    assert refusal(server, auth(code=code)).code == "wrong_code"
    assert refusal(server, auth(token=tab.token), origin="http://other.example").code == "unpaired"

    server.stop()
    server.start()
    Tab(server, auth(token=tab.token)).close()
    stored = b"".join(path.read_bytes() for path in server.data_dir.glob("ledger*"))
    assert tab.token.encode() not in stored
    server.stop()
    assert tab.token not in server.output
    assert code not in server.output


def test_wrong_guesses_are_rate_limited(server, tab):
    codes = [refusal(server, auth(code=f"AAA-AA{n}")).code for n in range(6)]
    assert codes == ["wrong_code"] * 5 + ["too_many_guesses"]
    assert refusal(server, auth(code=server.pairing_code())).code == "too_many_guesses"
    Tab(server, auth(token=tab.token)).close()


@pytest.mark.parametrize(("by", "older"), [(-1, "module in Foundry is"), (1, "program (")])
def test_a_protocol_mismatch_says_which_side_to_update(server, by, older):
    refused = refusal(server, {"protocol": PROTOCOL + by, "anything": "else"})
    assert refused.code == "version"
    assert str(refused).startswith(f"The Heft {older}")


@pytest.mark.parametrize(
    ("version", "older"), [("0.1.9", "module in Foundry is"), ("0.100.0", "program (")]
)
def test_another_version_connects_and_is_told_which_side_to_update(server, tab, version, older):
    credentials = auth(token=tab.token) | {"hello": hello("tab2") | {"module_version": version}}
    other = Tab(server, credentials)
    event, told = other.events.get(timeout=20)
    assert event == "outdated"
    assert told["message"].startswith(f"The Heft {older}")
    assert f"The Heft {older}" in server.get("/setup")
    other.close()


def test_an_unsupported_system_is_refused(server, tab):
    credentials = auth(token=tab.token) | {"hello": hello(world="other", system="dnd5e")}
    assert refusal(server, credentials).code == "system"


def changed(message, path, value):
    result = target = copy.deepcopy(message)
    *parents, last = path
    for key in parents:
        target = target[key]
    target[last] = value
    return result


ROW = ("attack", "rows", 0)
BAD = {
    "is unknown to this version": (("surprise",), 1),
    "is not as Heft expects": (("key",), "../x"),
    "A name is too long": (("attacker", "name"), "x" * 201),
    "The weight committed is not one of the choices": (("declared", 0), {"commit": 75}),
    "What was declared is too long": (("declared",), [{}] * 41),
    "the natural roll cannot be more than 20": ((*ROW, "attack", "natural"), 21),
    "a damage die cannot be more than": (
        (*ROW, "damage", 0, "terms", 0, "dice", 0, "number"),
        999_999,
    ),
    "999999d999999": ((*ROW, "damage", 0, "terms", 0, "resolved"), "999999d999999"),
    "brackets": ((*ROW, "damage", 0, "terms", 0, "resolved"), "(" * 50 + "1d8" + ")" * 50),
    "do not add up": ((*ROW, "damage", 0, "total"), 99),
    "hit points must be within": (("targets", 0, "sheet", "health", "hp"), 10**30),
}


def test_a_bad_message_is_explained_and_changes_nothing(tab, table):
    ogre, fighter = table.actors.values()
    report = table.report(ogre, fighter, [10])
    for named, (path, value) in BAD.items():
        answer = tab.call("attack", changed(table.message(**report), path, value))
        assert named in str(answer.get("error") or answer["handed_back"]), answer
    assert tab.call("no such call", {})["error"]["code"] == "refused"
    assert tab.call("cards", {"keys": [report["key"]]}) == {"cards": {}}

    table.drain(table.call("attack", **report))
    assert fighter.hp == 93


def paths(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from paths(child, (*path, key))


JUNK = [None, True, -1, 0, 0.5, 21, 10**6, 10**40, -1e308, "", "x", "\x00", "\ud800", "9" * 5000]
JUNK += [[], {}, [None], {"a": {"b": []}}, [[[[[[1]]]]]], "1d0", "*"]


VALIDATOR = re.compile(r"Input should|Field required|Value error|\w\.\d+\.\w|validation error")


def test_after_any_fuzzed_message_a_plain_attack_still_lands(tab, table):
    pick = random.Random(1)
    ogre, fighter = table.actors.values()
    key = table.attack(ogre, fighter, 10)
    moving = {"commit": 100, "moved": 30, "heading": {"x": 1, "y": 0}}

    def receipts():
        """For a hit that is really under way."""
        orders = table.call("attack", **table.report(ogre, fighter, [14]))["effects"]
        return table.message(key=orders[0]["key"], receipts=table.apply(orders), live=key)

    edit = {"total": 3, "target": ogre.uuid, "damage": 4}
    samples = {
        "attack": lambda: table.message(**table.report(ogre, fighter, [14, 2], **moving)),
        "sync": lambda: table.message(creatures=[ogre.facts()], used=[key]),
        "receipts": receipts,
        "rule": lambda: {"key": key, "revision": 1, "action": "edit", "index": 0, "edit": edit},
        "assign": lambda: {"key": key, "user": "roller", "index": 0, "target": ogre.facts()},
        "marks": lambda: {"creature": ogre.uuid, "values": {"images": 2, "miss_chance": 20}},
    }
    refused = 0
    for number in range(250):
        if number % 100 == 99:
            # A fast machine would pass one connection's limit on calls.
            tab.reconnect()
        event = pick.choice(["attack"] * 4 + ["receipts"] * 2 + list(samples))
        message = samples[event]()
        path = pick.choice([path for path in paths(message) if path[0] != "serial"])
        answer = tab.call(event, changed(message, path, junk := pick.choice(JUNK)))
        assert answer.get("error", {}).get("code") not in ("fault", "ledger"), (event, path, junk)
        words = answer.get("error", {}).get("message") or answer.get("handed_back", {}).get("why")
        assert not VALIDATOR.search(f"{words} {answer.get('notices')}"), answer
        refused += bool(words)
        assert table.lands_a_plain_attack(), (event, path, junk)
    assert refused > 100


def test_calls_past_the_rate_limit_are_refused(tab):
    for _ in range(3000):
        tab.client.emit("nothing", namespace="/foundry")
    assert tab.call("cards", {"keys": []})["error"]["code"] == "rate"


def test_a_message_past_the_size_limit_costs_only_its_connection(server, tab):
    tab.client.emit("attack", {"padding": "x" * 1_000_001}, namespace="/foundry")
    with pytest.raises((socketio.exceptions.TimeoutError, socketio.exceptions.BadNamespaceError)):
        tab.client.call("cards", {"keys": []}, namespace="/foundry", timeout=1)
    again = Tab(server, auth(token=tab.token))
    assert again.call("cards", {"keys": []}) == {"cards": {}}
    again.close()
