"""What a user does in the system's own interface. `tab` is a page of the Foundry stand-in."""

DIALOG = ".dialog:has(form.attack-form)"

_USE = """(token, name, skipDialog) => {
  const item = token.actor.items.find((each) => each.name === name && each.type !== "weapon");
  // A click's handler is not awaited either, so this returns while a dialog or a roll is pending.
  item.use({ ev: new MouseEvent("click"), skipDialog });
}"""

_FILL = """(dialog, [fields, feats]) => {
  for (const [name, value] of Object.entries(fields)) {
    const field = dialog.querySelector(`[name="${name}"]`);
    field[field.type === "checkbox" ? "checked" : "value"] = value;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
  const boxes = [...dialog.querySelectorAll("[data-feat-optional]")];
  for (const name of feats) {
    boxes.find((box) => box.parentElement.textContent.trim() === name).checked = true;
  }
}"""

_WIELD = """async ({ actor }, weapon) => {
  const [item] = await actor.createEmbeddedDocuments("Item", [weapon]);
  await actor.createAttackFromWeapon(item);
  await item.update({ "system.equipped": true });
}"""

_ATTACK_CARDS = """() => game.messages
  .filter((message) => message.flags.D35E?.template?.endsWith("attack-roll.html"))
  .map(({ id, flags }) => ({ id, ...flags.D35E.chatTemplateData }))"""


def ready(tab):
    """Waits for the system to load its damage types, which it does after Foundry's `ready`."""
    tab.until("() => game.D35E.cacheReady")


def use(tab, token, name, *, dialog=False, **dice):
    """Starts an attack or a routine and waits for nothing. `dice` are as for `tab.dice`."""
    ready(tab)
    if dice:
        tab.dice(**dice)
    tab.run(_USE, token, name, not dialog)


def answer(tab, fields=None, *, feats=(), full=False):
    """Fills the open attack dialog by field name, ticks optional feats by name, and rolls."""
    dialog = tab.page.locator(DIALOG).first.element_handle()
    dialog.evaluate(_FILL, [fields or {}, list(feats)])
    dialog.query_selector(f"[data-button={'multi' if full else 'normal'}]").click()
    dialog.wait_for_element_state("hidden")


def dismiss(tab):
    """Closes the open attack dialog without rolling."""
    dialog = tab.page.locator(DIALOG)
    dialog.locator(".close").click()
    dialog.wait_for(state="hidden")


def attack_cards(tab):
    """The data of each of the system's attack cards, oldest first, with its message's `id`."""
    return tab.run(_ATTACK_CARDS)


def roll(tab, token, name, fields=None, *, feats=(), full=False, cards=1, **dice):
    """Attacks, and returns the system's new cards once there are `cards` of them.

    With `fields` (even empty) or `feats` each card's dialog is answered; otherwise it is skipped.
    """
    before = len(attack_cards(tab))
    dialog = fields is not None or bool(feats)
    use(tab, token, name, dialog=dialog, **dice)
    for _ in range(cards if dialog else 0):
        answer(tab, fields, feats=feats, full=full)
    tab.until(f"(count) => ({_ATTACK_CARDS})().length >= count", before + cards)
    return attack_cards(tab)[before:]


def apply_buttons(tab, card):
    return tab.message(card["id"]).locator("button[data-action^=applyDamage]")


def give(tab, token, *items):
    """Adds items through the actor, so that its stored totals follow."""
    tab.run("(token, items) => token.actor.createEmbeddedDocuments('Item', items)", token, items)


def wield(tab, token, weapon):
    """Adds a weapon to the inventory, makes its attack and equips it."""
    tab.run(_WIELD, token, weapon)


def set_condition(tab, token, condition, active=True):
    change = {f"system.attributes.conditions.{condition}": active}
    tab.run("(token, change) => token.actor.update(change)", token, change)
