"""A practice table's page, as the GM uses it."""

from playwright.sync_api import expect


class Table:
    def __init__(self, panel):
        self.panel, self.page, self.server = panel, panel.page, panel.server
        self.form = self.page.locator("#attack")
        self.attacks = self.page.locator("article.attack")
        self.turn = self.page.locator("#turn")
        self.world = self.page.url.split("/")[4]

    def figure(self, name):
        heading = self.page.get_by_role("heading", name=name, exact=True)
        return self.page.locator(".figure").filter(has=heading)

    def names(self):
        return self.page.locator(".figure h3").all_inner_texts()

    def expect_hp(self, name, hp):
        expect(self.figure(name).locator(".hp")).to_have_text(str(hp).replace("-", "−"))

    def expect_statuses(self, name, *statuses):
        expect(self.figure(name).locator(".chip")).to_have_text(list(statuses))

    def pick(self, attacker, target):
        # The panel refuses a click on a control that has only just come under the pointer.
        self.page.mouse.move(0, 0)
        (chosen,) = self.form.get_by_label("Attacker").select_option(label=attacker)
        expect(self.form.locator("[name=chosen-for]")).to_have_value(chosen)
        self.form.get_by_label("Target").select_option(label=target)

    def choose(self, tile, attack=0):
        self.form.get_by_role("radio", name=tile).nth(attack).check()
        self.page.mouse.move(0, 0)

    def type_dice(self, *dice):
        for number, die in enumerate(dice):
            self.form.locator(f"#die-{number}").fill(str(die))

    def roll(self, *dice, cards=1):
        """Gives the key of the newest card."""
        before = self.attacks.count()
        self.type_dice(*dice)
        self.page.get_by_role("button", name="Roll", exact=True).click()
        expect(self.attacks).to_have_count(before + cards)
        return self.attacks.first.get_attribute("id").removeprefix("attack-")

    def step(self, button="Next turn"):
        before = self.turn.inner_text()
        self.page.get_by_role("button", name=button).click()
        expect(self.turn).not_to_have_text(before)

    def edit(self, name):
        self.page.get_by_role("link", name=f"Edit {name}").click()
        self.page.wait_for_url("**/creatures/*")

    def fill(self, values, within=None):
        for label, text in values.items():
            (within or self.page).get_by_label(label, exact=True).fill(text)

    def save(self, button="Save"):
        self.page.get_by_role("button", name=button, exact=True).click()
        self.page.wait_for_url("**/table")

    def configure(self, **settings):
        self.server.post(f"/w/{self.world}/settings", settings)
