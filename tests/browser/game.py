"""A game night: a stand-in world, the real server, and a GM who has paired the two."""

from playwright.sync_api import expect

QUIET = """async () => {
  const { holdsLease, isBusy } = await import("/modules/heft/module/gm/lease-holder.js");
  return holdsLease() && !isBusy();
}"""


def card_id(key):
    return f"heft{key[4:]}"


def claim_in(flags):
    if flags.get("owned") or flags.get("reserved"):
        return "owned"
    return "returned" if flags.get("returned") else None


def unfolded(control):
    """A control of the GM's card, with the fold that holds it opened."""
    if control.is_hidden():
        control.locator("xpath=ancestor::*[details][1]/details/summary").click()
    return control


class Game:
    def __init__(self, world, server):
        self.world = world
        self.server = server
        self.gm = None

    def open_gm(self, user="gm", pair=True, **options):
        """A GM's tab. It pairs as a GM would, unless its browser already has."""
        tab = self.world.open(user, settings={"heft.address": self.server.address}, **options)
        if pair and not tab.run("() => game.settings.get('heft', 'token')"):
            self.pair(tab, self.server.pairing_code())
            self.connected(tab)
            tab.page.locator("#heft-connection [data-action=close]").click()
        if pair:
            self.connected(tab)
            self.world.until(lambda: self.world.setting("heft.desk"))
        self.gm = self.gm or tab
        return tab

    def start(self, **options):
        """Opens the GM's page and the player's."""
        return self.open_gm(**options), self.world.open("player")

    def pair(self, tab, code):
        if not tab.page.locator("#heft-connection").count():
            tab.page.locator("#heft-status").click()
        tab.page.locator("#heft-connection input[name=code]").fill(code)
        tab.page.locator("#heft-connection button[type=submit]").click()

    def connected(self, tab):
        indicator = tab.page.locator("#heft-status")
        expect(indicator).to_have_attribute("data-state", "connected", timeout=20_000)

    def settle(self, holder=None):
        """Waits until the lease holder has nothing left to do, and every page has heard."""
        for _ in range(2):
            self.world.settle()
            (holder or self.gm).until(QUIET, timeout=20)
        self.world.settle()

    def card(self, tab, key):
        """A locator for Heft's answer to the attack with this message id."""
        return tab.message(card_id(key)).locator(".heft-card")

    def resolved(self, key, holder=None):
        """Waits for the attack's card to be stored and its effects to have landed."""
        self.world.until(lambda: any(m["_id"] == card_id(key) for m in self.world.messages), 20)
        self.settle(holder)
        return key

    def claim(self, key):
        flags = next(m for m in self.world.messages if m["_id"] == key)["flags"].get("heft", {})
        return claim_in(flags)

    def click(self, key, label, line=None):
        """Clicks a control on the GM's card, and waits for what follows."""
        card = self.card(self.gm, key)
        revision = self._revision(card)
        within = card if line is None else card.locator(".heft-line").nth(line)
        button = within.get_by_role("button", name=label, exact=True, include_hidden=True)
        unfolded(button).click()
        expect(card).not_to_have_attribute("data-revision", revision)
        self.settle()

    def type(self, key, field, value, line=0):
        card = self.card(self.gm, key)
        revision = self._revision(card)
        box = card.locator(f'input[data-heft-field="{field}"][data-index="{line}"]')
        unfolded(box).fill(str(value))
        box.press("Enter")
        expect(card).not_to_have_attribute("data-revision", revision)
        self.settle()

    def _revision(self, card):
        self.gm.page.wait_for_timeout(100)
        return card.and_(self.gm.page.locator("[data-revision]")).get_attribute("data-revision")

    def configure(self, **settings):
        """Changes the world's settings, as the panel's form does."""
        self.server.post(f"/w/{self.world_id}/settings", settings)
        self.settle()

    @property
    def world_id(self):
        uid = self.gm.run("() => game.settings.get('heft', 'uid')")
        return f"{self.gm.run('() => game.world.id')}.{uid}"
