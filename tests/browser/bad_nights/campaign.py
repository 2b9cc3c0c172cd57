"""Two GMs in three tabs, two players, and an ogre whose hit points are audited after each attack.

What an attack should take is worked out here, from its die, and never asked of Heft.
"""

import random
from collections import Counter

from playwright.sync_api import expect

from tests.browser.game import QUIET, card_id, claim_in
from tests.foundry.systems.pf1 import play, sheets
from tests.foundry.world import GAMEMASTER

OGRE_HP, OGRE_AC, OGRE_DR = 100_000, 17, 2
TO_HIT, STRENGTH, WEIGHT_BONUS = 9, 4, 4
IS_HOLDER = """async () => {
  const { link } = await import("/modules/heft/module/gm/link.js");
  return link.connected && game.settings.get("heft", "desk").endsWith(link.tab);
}"""


def damage(natural, committed):
    margin = natural + TO_HIT - OGRE_AC
    if margin < 0:
        return 0
    weapon = min(4 + margin, 8) * (2 if natural >= 19 else 1)
    return weapon + STRENGTH + WEIGHT_BONUS * committed - OGRE_DR


class Campaign:
    def __init__(self, game, seed):
        self.game, self.world, self.server = game, game.world, game.server
        self.random = random.Random(seed)
        self.tally = Counter()
        self.hp = OGRE_HP
        self.unjudged = {}
        world = self.world
        world.add_user("second gm", GAMEMASTER)
        world.add_user("second player")
        sheet = sheets.ogre(hp=OGRE_HP, dr=[sheets.resist(OGRE_DR)])
        self.monster = world.add_actor("Ogre", **sheet)
        self.ogre = world.add_token(self.monster, at=(4, 4), size=2)
        owners = ["player", "second player"]
        self.heroes = [
            world.add_token(
                world.add_actor("Fighter", owner=owner, **sheets.fighter(bab=5, weight="300 lb")),
                at=(3, 4 + row),
                linked=True,
            )
            for row, owner in enumerate(owners)
        ]
        self.combat = world.add_combat(*self.heroes)
        self.gms = {game.open_gm(user): user for user in ("gm", "gm", "second gm")}
        self.players = [world.open(owner) for owner in owners]
        self.take_aim()

    def take_aim(self):
        self.world.settle()
        for player in self.players:
            player.target(self.ogre)

    def holder(self):
        """The tab that holds the lease, once it has nothing left to do."""

        def find():
            tabs = (tab for tab in self.gms if not tab.frozen)
            return next((tab for tab in tabs if tab.run(IS_HOLDER) and tab.run(QUIET)), None)

        self.world.settle()
        return self.world.until(find, 60)

    def roll(self, hero=0, natural=None, committed=False):
        natural = natural or self.random.randint(1, 20)
        dialog = play.open_dialog(self.players[hero], self.heroes[hero]) if committed else None
        if dialog:
            stakes = dialog.form.locator(".heft-stakes").last
            # An earlier roll of this turn may have committed it already.
            if stakes.get_attribute("aria-pressed") == "false":
                stakes.click()
            key = dialog.full({"d20": [natural]})
        else:
            key = play.attack(self.players[hero], self.heroes[hero], dice={"d20": [natural]})
        self.unjudged[key] = damage(natural, committed)
        self.tally["attacks"] += 1
        return key

    def roll_a_hit(self, hero=0, committed=False):
        return self.roll(hero, self.random.randint(8, 20), committed)

    def fates(self):
        """Each unjudged attack's claim, as its message last had it."""
        flags = {key: {} for key in self.unjudged}
        for write in self.world.writes:
            for data in write.data if write.type == "ChatMessage" else ():
                if isinstance(data, dict) and data.get("_id") in flags:
                    flags[data["_id"]] |= data.get("flags", {}).get("heft", {})
        return {key: claim_in(one) for key, one in flags.items()}

    def audit(self):
        """Each attack has landed exactly once, or is plainly the game system's again."""
        self.world.until(lambda: all(self.fates().values()), 30)
        self.holder()
        holder = self.holder()
        shown = {message["_id"] for message in self.world.messages}
        for key, fate in self.fates().items():
            self.tally["landed" if fate == "owned" else "handed back"] += 1
            if fate == "owned":
                self.hp -= self.unjudged[key]
                self.retry_if_unconfirmed(holder, key)
            else:
                assert card_id(key) not in shown, "a card for an attack that was handed back"
                expect(play.damage_link(holder, key).first).to_be_attached()
        self.unjudged.clear()
        self.check_hit_points()

    def check_hit_points(self):
        self.holder()
        offset = self.world.stored_actor(self.ogre)["system"]["attributes"]["hp"]["offset"]
        assert OGRE_HP + offset == self.hp, f"hit points lost or doubled after {self.tally}"

    def retry_if_unconfirmed(self, holder, key):
        """The GM's one click, for a hit that a new tab could not vouch for."""
        card = self.game.card(holder, key)
        expect(card.locator("footer")).to_be_attached(timeout=20_000)
        if card.get_by_role("button", name="Retry").count():
            card.get_by_role("button", name="Retry").click()
            expect(card.get_by_role("button", name="Retry")).to_have_count(0)
            self.tally["retried by the GM"] += 1

    def next_round(self):
        """Also clears the chat log, as GMs do."""
        holder = self.holder()
        holder.run("(combat) => combat.nextRound()", self.combat)
        holder.run("() => ChatMessage.deleteDocuments(game.messages.map(({ id }) => id))")
        self.holder()
        assert play.armor_class(holder, self.heroes[0])["normal"] == 18, (
            "a penalty outlived its turn"
        )
        self.world.forget_writes()
