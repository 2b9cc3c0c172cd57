"""What the GM is told when Heft cannot be reached or is switched off, and how the module dials."""

import json
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from heft import install

CHROME = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/156.0.0.0 Safari/537.36"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:153.0) Gecko/20100101 Firefox/153.0"
CAUSES = {
    ("http://203.0.113.7:30000", CHROME): "unreachableInsecure",
    ("http://172.32.0.1", CHROME): "unreachableInsecure",
    ("http://10.example.org", CHROME): "unreachableInsecure",
    ("http://[2001:db8::1]", CHROME): "unreachableInsecure",
    ("http://203.0.113.7:30000", FIREFOX): "unreachableRemote",
    ("https://game.example.org", CHROME): "unreachableRemote",
    ("http://192.168.1.20:30000", CHROME): "unreachable",
    ("http://172.31.0.1", CHROME): "unreachable",
    ("http://[fd00::1]", CHROME): "unreachable",
    ("http://den.local", CHROME): "unreachable",
    ("http://den", CHROME): "unreachable",
    ("http://localhost:30000", CHROME): "unreachable",
    ("https://127.0.0.1", CHROME): "unreachable",
}
CAUSE_OF_EACH = """async (cases) => {
  const { unreachableKey } = await import("/modules/heft/module/ui/status.js");
  return cases.map(([address, browser]) => unreachableKey(new URL(address), browser));
}"""


def test_a_silent_server_gets_no_websocket_and_the_gm_gets_the_true_cause(new_game):
    game = new_game(lan=True)
    gm = game.open_gm()
    sockets, looks = [], []
    gm.page.on("websocket", lambda socket: sockets.append(socket.url))
    gm.page.on("requestfailed", lambda request: looks.append(request.url))
    game.server.stop()
    gm.reload()
    (notice,) = gm.until("() => standIn.notifications.length && standIn.notifications")
    # The stand-in's host has a name that could be on the internet.
    assert "no permission changes that" in notice["text"]
    assert "https://" in notice["text"]
    assert dict(zip(CAUSES, gm.run(CAUSE_OF_EACH, list(CAUSES)), strict=True)) == CAUSES

    def to_heft(urls):
        return [url for url in urls if f":{game.server.port}/" in url]

    game.world.until(lambda: gm.run("() => true") and len(to_heft(looks)) >= 3)
    assert to_heft(sockets) == []
    game.server.start()
    game.connected(gm)
    assert len(to_heft(sockets)) == 1


def test_a_gm_who_installed_the_module_by_url_is_led_to_the_program(new_game, tmp_path):
    (tmp_path / "Data" / "modules").mkdir(parents=True)
    module = install.install_module(tmp_path).path
    released = {"version": "0.100.0", "url": "https://example.org/gm/heft"}
    (module / "module.json").write_text(json.dumps(install.manifest_in(module) | released))
    game = new_game(module=module)
    game.server.stop()
    gm = game.open_gm(pair=False)
    indicator, window = gm.page.locator("#heft-status"), gm.page.locator("#heft-connection")
    download = window.get_by_role("link", name="Download the Heft program")
    indicator.click()
    expect(window).to_contain_text("needs the Heft program, which is a separate download")
    expect(download).to_have_attribute("href", "https://example.org/gm/heft/releases/latest")

    game.server.start()
    game.pair(gm, game.server.pairing_code())
    expect(indicator).to_have_text("Heft needs an update")
    expect(window.locator(".heft-trouble")).to_contain_text("is older than the module")
    expect(download).to_be_visible()

    game.server.stop()
    expect(window).to_contain_text("Heft is not answering")
    expect(window).not_to_contain_text("separate download")
    expect(window.locator(".heft-trouble")).to_have_count(0)


def test_the_look_for_the_server_tells_a_strange_page_nothing_more(server):
    url = f"{server.address}/socket.io/?EIO=4&transport=websocket"
    request = Request(url, method="OPTIONS", headers={"Origin": "http://other.example"})
    with urlopen(request, timeout=20) as response:
        assert response.read() == b"OK"
        assert "Set-Cookie" not in response.headers
    assert "other.example" not in server.get("/connection")


@pytest.mark.parametrize("cause", ["too old", "cannot watch"])
def test_heft_is_not_green_where_it_takes_no_attacks(new_game, cause):
    game = new_game(system_version="11.9") if cause == "too old" else new_game()
    gm = game.open_gm(pair=False)
    if cause == "cannot watch":
        gm.page.route(
            "**/module/systems/pf1.js",
            lambda route: route.fulfill(
                content_type="text/javascript",
                body=route.fetch().text().replace("watchRolls() {", "watchRolls() { null.x;"),
            ),
        )
        gm.reload()
    game.pair(gm, game.server.pairing_code())
    indicator = gm.page.locator("#heft-status")
    expect(indicator).to_have_attribute("data-state", "trouble")
    expect(indicator).to_have_text("Heft is off")
    words = "11.10 or later" if cause == "too old" else "could not start watching"
    expect(gm.page.locator("#heft-connection .heft-trouble")).to_contain_text(words)


def test_a_heft_that_is_stuck_is_not_green_until_it_gets_through(new_game):
    game = new_game()
    gm, spare = game.open_gm(), game.open_gm()
    gm.run("() => { game.combats.filter = () => { throw new Error('It is jammed.') } }")
    gm.run("async () => (await import('/modules/heft/module/gm/lease-holder.js')).wake()")
    for tab in (gm, spare):
        indicator = tab.page.locator("#heft-status")
        expect(indicator).to_have_text("Heft is stuck")
        expect(indicator).to_have_attribute("data-state", "trouble")
    gm.run("() => delete game.combats.filter")
    game.connected(gm)
    game.connected(spare)
