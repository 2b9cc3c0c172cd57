"""Telling like tokens apart, and keeping a name that a token hides."""

import re

PASTE = """async (token, count) => {
  const { _id, ...data } = token.toObject();
  const copies = Array.from({ length: count }, () => ({ ...data, hidden: false }));
  await token.parent.createEmbeddedDocuments("Token", copies);
}"""


def test_like_tokens_keep_their_numbers_and_a_hidden_name_stays_hidden(duel):
    t = duel(prepare=lambda table: table.add_ogre((2, 2), hidden=True))

    def roster_becomes(*names):
        def listed():
            feed = t.gm.page.request.get(f"{t.server.address}/w/{t.game.world_id}/feed").text()
            return re.findall(r"<option[^>]*>(Ogre[^<]*)", feed)

        t.world.until(lambda: listed() == list(names))

    roster_becomes("Ogre", "Ogre 2")
    t.world.update(t.ogre_actor, {"prototypeToken": {"texture": {"scaleX": 1, "scaleY": 1}}})
    t.game.settle()
    t.gm.run(PASTE, t.ogre, 3)
    roster_becomes("Ogre 1", "Ogre 2", "Ogre 3", "Ogre 4", "Ogre 5")
    t.gm.run("async () => void (await canvas.scene.tokens.contents.at(-3).delete())")
    roster_becomes("Ogre 1", "Ogre 2", "Ogre 4", "Ogre 5")
    t.add_ogre((2, 6), name="Ogre 1")
    roster_becomes("Ogre 1", "Ogre 2", "Ogre 3", "Ogre 4", "Ogre 5")
    assert "Fighter → Ogre 2" in t.text(t.swing(9))

    t.world.update(t.ogre, {"displayName": 0})
    key = t.swing(9)
    assert "Fighter → a creature" in t.text(key)
    assert "Ogre" not in t.text(key)
    assert "Fighter → Ogre 2" in t.text(key, t.gm)
