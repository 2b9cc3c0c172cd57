"""What a user does with Pathfinder 1e on a page, and what the sheet then shows."""

_USE = """(token, name, actionName, given) => {
  const item = token.actor.items.find((one) => (name ? one.name === name : one.hasAttack));
  const action = item.actions.find((one) => !actionName || one.name === actionName);
  globalThis.lastUse = item.use({ actionId: action.id, token, ...given });
}"""
_PLACE = """(...tokens) => {
  const template = {
    uuid: `${canvas.scene.uuid}.MeasuredTemplate.${foundry.utils.randomID()}`,
    object: { getTokensWithin: async () => tokens.map((token) => token.object) },
  };
  const placement = { result: true, place: async () => template };
  pf1.canvas.AbilityTemplate.fromData = () => ({ drawPreview: async () => placement });
}"""
_CARD = "async () => (await globalThis.lastUse)?.shared.message?.id ?? null"


def attack(tab, token, item=None, *, dice=(), action=None, mode=None, **options):
    """A full attack with no dialog, as by Shift-click. Returns the card's id, or None.

    `item` and `action` are names. `dice` is a list in rolling order, or `{"d20": [...], ...}`.
    `options` are a macro's, such as `charge=True` or `powerAttack=True`.
    """
    _script(tab, dice)
    tab.run(_USE, token, item, action, {"skipDialog": True, "rollMode": mode, "options": options})
    return tab.run(_CARD)


def place_template_on(tab, *tokens):
    """Stands for the user's click that places the next template, with these tokens inside it."""
    tab.run(_PLACE, *tokens)


def open_dialog(tab, token, item=None, *, action=None):
    tab.run(_USE, token, item, action, {"skipDialog": False})
    dialog = Dialog(tab)
    dialog.form.wait_for()
    return dialog


class Dialog:
    """An open attack dialog. `form` and `rows` are locators."""

    def __init__(self, tab):
        self.tab = tab
        self.form = tab.page.locator(".attack-dialog form")
        self.rows = self.form.locator(".attacks .attack")

    def set(self, name, value=True):
        """Changes one of the system's own controls, and waits for the redraw."""
        old = self.form.element_handle()
        control = self.form.locator(f'[name="{name}"]')
        if isinstance(value, bool):
            if control.is_checked() == value:
                return self
            control.click()
        elif control.evaluate("(control) => control.matches('select')"):
            control.select_option(value)
        else:
            control.fill(value)
            control.press("Tab")
        self.tab.page.wait_for_function("(form) => !form.isConnected", arg=old)
        return self

    def single(self, dice=()):
        return self._roll("attack_single", dice)

    def full(self, dice=()):
        return self._roll("attack_full", dice)

    def _roll(self, button, dice):
        _script(self.tab, dice)
        self.form.locator(f"button[name={button}]").click()
        return self.tab.run(_CARD)


def _script(tab, dice):
    if isinstance(dice, dict):
        tab.dice(**dice)
    elif dice:
        tab.dice(*dice)


def damage_link(tab, card, index=0, *, critical=False, half=False):
    """A locator for one of the system's apply-damage links, which hit the selected tokens."""
    kind = "[data-type=critical]" if critical else ":not([data-type=critical])"
    link = f'a[data-action=applyDamage][data-ratio="{0.5 if half else 1}"]{kind}'
    return tab.message(card).locator(f'.chat-attack[data-index="{index}"] {link}')


def hit_points(tab, token):
    """`value`, `max`, `temp` and `nonlethal`."""
    pool = tab.run("(token) => token.actor.system.attributes.hp", token)
    return {key: pool[key] for key in ("value", "max", "temp", "nonlethal")}


def armor_class(tab, token):
    """The `normal`, `touch` and `flatFooted` totals."""
    kinds = tab.run("(token) => token.actor.system.attributes.ac", token)
    return {kind: figures["total"] for kind, figures in kinds.items()}


def icons(tab, token):
    """The names of the effects that an actor and its items give the token."""
    return tab.run("(token) => token.actor.appliedEffects.map(({ name }) => name)", token)


def conditions(tab, token):
    return set(tab.run("(token) => [...token.actor.statuses]", token))
