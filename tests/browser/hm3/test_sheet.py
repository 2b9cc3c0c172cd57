"""The Strength Damage Modifier on a creature's sheet."""

from playwright.sync_api import expect

from tests.browser.hm3.bout import wiry

# The stand-in draws no system's sheet, so this one has just the list that holds Strength.
OPEN_SHEET = """({ actor }) => {
  class Sheet extends ActorSheet {
    _renderInner = async () =>
      $('<form><ul class="ability-scores"><li data-ability="strength"></li></ul></form>');
  }
  new Sheet(actor).render(true);
}"""


def test_the_sheet_shows_the_modifier_and_follows_strength(bout):
    table = bout(wiry())
    table.player.run(OPEN_SHEET, table.fighter)
    modifier = table.player.page.locator(".heft-modifier")
    expect(modifier).to_have_text("Strength Damage Modifier: +1d4, or +1d10 when braced")
    weaken = (
        "async ({ actor }) => void (await actor.update({'system.abilities.strength.base': 11}))"
    )
    table.gm.run(weaken, table.fighter)
    expect(modifier).to_have_text("Strength Damage Modifier: none")
