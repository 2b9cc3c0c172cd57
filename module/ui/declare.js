// The controls for what a roller says before the roll. The attack dialog and the HUD share them.

import { declarationOptions } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { choicesFor, weaponsFor } from "../roller/choices.js";
import { addAdvice } from "./advice.js";
import { element, redraw, toggle } from "./element.js";
import { ammunitionRow, creatureToggles, ghostTouchToggle, weaponRows } from "./lasting.js";
import { lightUpNames } from "./names.js";
import { foesOf, targetRows, userTargets } from "./targets.js";

/** @typedef {import("../roller/choices.js").Choices} Choices */
/** @typedef {NonNullable<DeclarationOptions["stakes"]>[number]} Stakes */
/** @typedef {import("./targets.js").Foe} Foe */
/** @typedef {{id: unknown, label: string}} Row */
/** @typedef {(row: unknown, values: Declared) => void} Declare */

/** @param {Stakes} stakes */
export const stakesInWords = ({ bonus, penalty, dc }) =>
  localize("Declare.Stakes", { bonus, penalty: -penalty, dc });

/**
 * @param {Declared} said
 * @param {Choices} choices
 * @param {(values: Declared) => void} declare
 */
function purposeSelect(said, choices, declare) {
  const purposes = ["", ...choices.purpose, ...choices.coup_de_grace.map(() => "coup_de_grace")];
  const chosen = said.coup_de_grace ? "coup_de_grace" : (said.purpose ?? "");
  const options = purposes.map((value) =>
    element(
      "option",
      { value, selected: value === chosen },
      localize(`Purpose.${value || "unsaid"}`),
    ),
  );
  const select = element("select", { ariaLabel: localize("Purpose.Label") }, ...options);
  select.addEventListener("change", (event) => {
    event.stopPropagation();
    const isCoup = select.value === "coup_de_grace";
    declare({ purpose: (!isCoup && select.value) || null, coup_de_grace: isCoup });
  });
  return select;
}

/**
 * One click commits every attack; a second takes it back.
 * @param {Stakes} stakes
 * @param {boolean} pressed
 * @param {Declare} declare
 */
function stakesButton(stakes, pressed, declare) {
  const odds = localize("Declare.KeepFeet", { percent: Math.round(stakes.keep_feet * 100) });
  const made = toggle(
    element("strong", {}, `${stakes.share}%`),
    pressed,
    () => declare(null, { commit: pressed ? 0 : stakes.share }),
    { className: "heft-stakes" },
  );
  made.append(element("span", {}, stakesInWords(stakes)), element("small", {}, odds));
  return made;
}

/**
 * @param {Row} row
 * @param {Declared} said
 * @param {Choices} choices
 * @param {Declare} declare
 */
function attackRow({ id, label }, said, choices, declare) {
  const shares = choices.commit.map((share) =>
    toggle(`${share}%`, said.commit === share, () =>
      declare(id, { commit: said.commit === share ? 0 : share }),
    ),
  );
  return element(
    "div",
    { className: "heft-row heft-attack" },
    element("span", {}, label),
    ...shares,
    purposeSelect(said, choices, (values) => declare(id, values)),
  );
}

/**
 * With neither pressed, Heft adds sneak attack whenever the rules give it.
 * @param {Declared} said
 * @param {string} dice
 * @param {(values: Declared) => void} declare
 */
function sneakToggles({ sneak = false, no_sneak: noSneak = false }, dice, declare) {
  const title = localize("Declare.SneakHint");
  const always = () => declare({ sneak: !sneak });
  const never = () => declare({ no_sneak: !noSneak });
  return [
    toggle(localize("Declare.Sneak", { dice }), sneak, always, { title }),
    toggle(localize("Declare.NoSneak"), noSneak, never, { title }),
  ];
}

/**
 * @param {Declared} said
 * @param {(values: Declared) => void} declare
 */
const readiedToggle = ({ readied = false }, declare) =>
  toggle(localize("Declare.Readied"), readied, () => declare({ readied: !readied }), {
    title: localize("Declare.ReadiedHint"),
  });

/**
 * What the target's defence is against this attack.
 * @param {Declared} said
 * @param {Choices} choices
 * @param {(values: Declared) => void} declare
 */
function defenceToggles(said, choices, declare) {
  const covers = choices.cover.map((cover) =>
    toggle(localize("Declare.Cover", { cover }), said.cover === cover, () =>
      declare({ cover: said.cover === cover ? 0 : cover }),
    ),
  );
  const { flat_footed: flatFooted = false, touch = false } = said;
  return [
    toggle(localize("Declare.FlatFooted"), flatFooted, () => declare({ flat_footed: !flatFooted })),
    choices.touch.length > 0 &&
      toggle(localize("Declare.Touch"), touch, () => declare({ touch: !touch })),
    ...covers,
  ];
}

/**
 * The controls that concern one side of the attack, under its heading.
 * @param {"Attacker" | "Target"} side
 * @param {Node | string | false | undefined} beside  What stands opposite the heading.
 * @param {(Node | false | null)[]} controls
 */
function part(side, beside, controls) {
  const label = localize(`Declare.${side}`);
  const title = element(
    "div",
    { className: "heft-row heft-title" },
    element("strong", {}, label),
    beside,
  );
  const properties = { className: "heft-part", role: "group", ariaLabel: label };
  return element("div", properties, title, ...controls);
}

/**
 * All that a caster can say of itself is whether its spell is a sneak attack.
 * @param {HTMLElement[]} sneak
 */
const casterPart = (sneak) =>
  sneak.length > 0 &&
  part("Attacker", false, [element("div", { className: "heft-row" }, ...sneak)]);

/**
 * Null while Heft is away, when nothing said here would count.
 * @param {Figure} figure
 * @param {import("../roller/declarations.js").Declaration} declaration
 * @param {{rows?: Row[], melee?: boolean, weapon?: string, onChange?: () => void,
 *   spell?: boolean, touch?: boolean, targets?: () => TokenDocument.Implementation[]}} options
 *   `rows` are an attack dialog's. With `weapon`, the GM also gets advice on committing with it.
 *   A `spell` has none of a weapon's controls. `touch`: the attack meets touch AC in any case.
 */
export function declarationControls(figure, declaration, options) {
  const { rows = [], weapon, onChange, targets = userTargets, spell, touch } = options;
  const { actor } = figure;
  const declarable = declarationOptions(actor);
  if (!declarable) return null;
  const melee = options.melee !== false && !spell;
  const wielded = declaration.wielded?.arms;
  const weapons = weaponsFor(actor, wielded);
  const choices = choicesFor(declarable, { weapons, melee, touch });
  const available = (declarable.stakes ?? []).filter(({ share }) => choices.commit.includes(share));
  const root = element("div", { className: "heft-declare", role: "group", ariaLabel: "Heft" });
  if (available.length && weapon) addAdvice(root, figure, weapon);

  // The server lists no options for a sheet that is not in play, such as a monster's in the sidebar.
  const notInPlay =
    melee && !declarable.stakes && localize("Declare.NotInPlay", { name: actor.name });

  /** @type {Declare} */
  const declare = (row, values) => {
    declaration.set(row, values);
    draw();
    onChange?.();
  };
  const declareAll = (/** @type {Declared} */ values) => declare(null, values);
  const sneak = () =>
    choices.sneak.length ? sneakToggles(declaration.all, String(declarable.sneak), declareAll) : [];

  /**
   * What is said of the attacker and its weapon, for every attack of the roll.
   * @param {Foe[]} foes
   */
  const circumstances = (foes) => {
    const own = [
      ...sneak(),
      ...creatureToggles(figure, weapons, declarable, foes, draw),
      choices.readied.length > 0 && readiedToggle(declaration.all, declareAll),
      wielded && ghostTouchToggle(actor, wielded, draw),
    ];
    return [
      own.some(Boolean) && element("div", { className: "heft-row" }, ...own),
      ...weapons.flatMap((arms) => (wielded ? ammunitionRow : weaponRows)(actor, arms, draw)),
    ];
  };

  /** @param {Foe[]} foes */
  const wielderPart = (foes) => {
    const several = rows.length > 1;
    const each = several ? rows.map(({ id }) => declaration.of(id)) : [declaration.all];
    const rule = available.length > 0 && element("span", {}, localize("Declare.Title"));
    // Several attacks make a tall dialog, so the rule's name then takes no line of its own.
    return part("Attacker", several ? rule : purposeSelect(declaration.all, choices, declareAll), [
      notInPlay ? element("small", {}, notInPlay) : null,
      !several && rule,
      ...available.map((stakes) => {
        const pressed = each.every(({ commit }) => commit === stakes.share);
        return stakesButton(stakes, pressed, declare);
      }),
      ...(several ? rows : []).map((row) =>
        attackRow(row, declaration.of(row.id), choices, declare),
      ),
      ...circumstances(foes),
    ]);
  };

  const draw = () => {
    const foes = foesOf(targets());
    const defences = defenceToggles(declaration.all, choices, declareAll);
    const target = part("Target", foes.length === 1 && foes[0]?.name, [
      ...(options.rows && foes.length > 1 ? targetRows(foes, rows, declaration, declare) : []),
      element("div", { className: "heft-row" }, ...defences),
    ]);
    redraw(root, [spell ? casterPart(sneak()) : wielderPart(foes), target]);
  };
  draw();
  lightUpNames(root);
  // The targets can change while the dialog is open.
  const hook = Hooks.on("targetToken", (user) => {
    if (!root.isConnected) Hooks.off("targetToken", hook);
    else if (user === game.user) draw();
  });
  return root;
}
