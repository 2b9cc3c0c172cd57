"""Plays HârnMaster on a tab as a user does: by the sheet's macros, dialogs and card buttons."""

import pytest

from tests.foundry.packages import find_system

ORIGINAL, FORK, NEXT_LINE = "1.6.3", "1.6.13", "2.0.0"
# A d100 that reaches each level whatever the target, since targets stay between 5 and 95.
D100 = {"cs": 5, "ms": 3, "mf": 97, "cf": 100}
DEFENCE_HOOKS = {
    "dodge": "DodgeResume",
    "block": "BlockResume",
    "ignore": "IgnoreResume",
    "counterstrike": "MeleeCounterstrikeResume",
}


def release(generation):
    """The real system's version, or else the one that the imitation plays on this Foundry."""
    system = find_system("hm3")
    imitated = {12: ORIGINAL, 13: FORK, 14: NEXT_LINE}[generation]
    return system.manifest["version"] if system.is_real else imitated


def hm3_world(foundry, generation, **options):
    if (release(generation), generation) == (FORK, 12):
        pytest.skip("the fork claims Foundry 12, but its card buttons are dead there")
    return foundry("hm3", generation, system_version=release(generation), **options)


def dialog(tab, field):
    """The open dialog that has a field of this name."""
    return tab.page.locator(".dialog").filter(has=tab.page.locator(f"[name='{field}']"))


def answer(tab, field, values=None):
    """Fills in the dialog that has `field`, by field name, and confirms it."""
    window = dialog(tab, field).element_handle()
    for name, value in (values or {}).items():
        control = window.wait_for_selector(f"[name='{name}']")
        if control.evaluate("(control) => control.tagName") == "SELECT":
            control.select_option(str(value))
        else:
            control.fill(str(value))
    window.wait_for_selector("button[data-button=ok], button[data-action=ok]").click()
    window.wait_for_element_state("hidden")


def dismiss(tab, field):
    """Closes the dialog that has `field` without confirming it."""
    dialog(tab, field).locator(".close, [data-action=close]").click()


def button(tab, card, action):
    """A button on the card with this message id."""
    return tab.message(card).locator(f".card-buttons button[data-action='{action}']")


def _watch(tab, hook):
    """Notes the system's cards that this tab posts from now until the step's `on` hook."""
    tab.run(
        """(hook) => {
          const step = (window.hm3Step = { cards: [], done: false });
          const listener = Hooks.on("createChatMessage", (message, options, userId) => {
            const ours = userId === game.user.id && message.content.includes("hm3 chat-card");
            if (ours) step.cards.push(message.id);
          });
          Hooks.once(`hm3.on${hook}`, () => {
            Hooks.off("createChatMessage", listener);
            step.done = true;
          });
        }""",
        hook,
    )


def _cards(tab):
    return tab.until("() => window.hm3Step.done && window.hm3Step")["cards"]


def start_attack(tab, attacker, target, weapon):
    """Clicks a weapon on the sheet. Outside a combat, a player needs no turn for it."""
    tab.target(target)
    tab.run(
        """(token, name) => {
          const item = token.actor.items.find((it) => it.name === name && it.type.endsWith("gear"));
          const macro = item.type === "missilegear" ? "missileAttack" : "weaponAttack";
          game.hm3.macros[macro](item.uuid, false, token.actor.token ?? token.object, !game.combat);
        }""",
        attacker,
        weapon,
    )


def attack(tab, attacker, target, weapon, fields=None):
    """Makes a melee or missile attack, with `fields` for the aim dialog. Gives the card's id."""
    start_attack(tab, attacker, target, weapon)
    ranged = dialog(tab, "aim").element_handle().query_selector("[name=range]")
    _watch(tab, "MissileAttack" if ranged else "MeleeAttack")
    answer(tab, "aim", fields)
    return _cards(tab)[0]


def _rolls_for(tab, kind, defence, wanted):
    table = tab.run("(kind, defence) => CONFIG.HM3[`${kind}CombatTable`][defence]", kind, defence)
    for key, cell in table.items():
        if {name: value for name, value in cell.items() if value} == wanted:
            return [D100[level] for level in key.split(":")]
    raise LookupError(f"the {kind} {defence} table has no cell with just {wanted}")


def start_defence(tab, card, defence, *, impact=(), counter=(), outcome="miss", breakage=()):
    """Scripts the dice, and clicks a defence on an attack card.

    `impact` and `counter` are the d6 that each side lands. With neither, `outcome` names the
    cell: miss, block, atkStumble, dta... `breakage` is six d6, the attacker's first.
    """
    control = button(tab, card, defence)
    hits = {name: len(dice) for name, dice in (("atkDice", impact), ("defDice", counter)) if dice}
    kind = control.get_attribute("data-weapon-type")
    d100 = _rolls_for(tab, kind, defence, hits or {outcome: True})
    tab.dice(d100=d100, d6=[*impact, *counter, *breakage])
    control.click()


def defend(tab, card, defence, *, weapon=None, fields=None, **dice):
    """Answers an attack card, and gives the ids of the system's new cards, results last.

    `dice` are those of `start_defence`. `weapon` picks the defender's weapon, and `fields` fills
    a counterstrike's aim dialog.
    """
    _watch(tab, DEFENCE_HOOKS[defence])
    start_defence(tab, card, defence, **dice)
    answer_defence(tab, defence, weapon, fields)
    return _cards(tab)


def answer_defence(tab, defence, weapon=None, fields=None):
    """Confirms the dialogs that a click on this defence has opened."""
    if defence in ("block", "counterstrike"):
        answer(tab, "weapon", weapon and {"weapon": weapon})
    if defence == "counterstrike":
        answer(tab, "aim", fields)
    if defence == "dodge" and tab.run("() => game.system.version") == NEXT_LINE:
        answer(tab, "addlModifier")


def injure(tab, card):
    """Clicks a result card's injury button. Gives the injury card's id."""
    _watch(tab, "InjuryRoll")
    button(tab, card, "injury").click()
    return _cards(tab)[0]


def stumble(tab, card, dice):
    """Clicks a card's Stumble button and rolls these three d6. Gives the new card's id."""
    tab.dice(d6=list(dice))
    _watch(tab, "StumbleRoll")
    button(tab, card, "stumble").click()
    answer(tab, "modifier")
    return _cards(tab)[0]


def roll_damage(tab, token, weapon, dice, fields=None):
    """Rolls manual damage on these d6: generic damage if `weapon` is None. Gives the card's id."""
    tab.dice(d6=list(dice))
    _watch(tab, "DamageRoll")
    tab.run(
        """({ actor }, weapon) => {
          if (weapon) game.hm3.macros.weaponDamageRoll(weapon, null, actor);
          else game.hm3.macros.genericDamageRoll(actor);
        }""",
        token,
        weapon,
    )
    answer(tab, "damageDice", {"damageDice": len(dice), **(fields or {})})
    return _cards(tab)[0]
