"""The GM's panel, open in a browser of its own."""

from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => (await axe.run()).violations.flatMap(({ id, nodes }) =>
  nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))"""


class Panel:
    def __init__(self, browser, server, **options):
        self.server = server
        self.context = browser.new_context(viewport={"width": 1280, "height": 800}, **options)
        self.page = self.context.new_page()
        self.requests, self.faults = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_blocked)

    def _note_blocked(self, message):
        # A request that the policy stops is never made, so it shows only here.
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, path="/"):
        self.page.goto(self.server.address + path)
        return self

    def close(self):
        self.context.close()
        own = (f"{self.server.address}/", f"ws://127.0.0.1:{self.server.port}/")
        assert [url for url in self.requests if not url.startswith(own)] == []
        assert self.faults == []

    def check(self):
        """No axe-core violation and no sideways scroll: dark and narrow, then light and wide."""
        page = self.page
        page.evaluate(AXE.read_text("utf-8"))
        for scheme, width in (("dark", 360), ("light", 1280)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(VIOLATIONS) == [], (page.url, scheme)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url

    def attack(self, key):
        return self.page.locator(f"#attack-{key}")

    def click(self, key, label):
        """Clicks a control on an attack, and waits for the new revision to show."""
        attack = self.attack(key)
        revision = attack.get_attribute("data-revision")
        attack.get_by_role("button", name=label, exact=True).first.click()
        expect(attack).not_to_have_attribute("data-revision", revision)
        self.page.mouse.move(0, 0)

    def editor(self, key):
        """Opens an attack's editor, and gives its first form."""
        attack = self.attack(key)
        if attack.locator(".editor").get_attribute("open") is None:
            attack.get_by_text("Edit", exact=True).click()
        self.page.mouse.move(0, 0)
        return attack.locator("form.ruling").first

    def creature(self, name):
        heading = self.page.get_by_role("heading", name=name, exact=True)
        return self.page.locator("article.creature").filter(has=heading)
