// The controls for what a roller says before the roll. The attack dialog and the HUD share them.

import { adapter } from "../adapter.js";
import { declarationOptions } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { addAdvice } from "./advice.js";
import { element, redraw, toggle } from "./element.js";
import { ammunitionRow, creatureToggles, ghostTouchToggle, weaponRows } from "./lasting.js";
import { lightUpNames } from "./names.js";
import { foesOf, targetRows, userTargets } from "./targets.js";

const PURPOSES = ["", "ordinary", "opportunity", "trip", "disarm", "coup_de_grace"];

/** @typedef {NonNullable<DeclarationOptions["stakes"]>[number]} Stakes */
/** @typedef {{id: unknown, label: string}} Row */
/** @typedef {(row: unknown, values: Declared) => void} Declare */

/** @param {Stakes} stakes */
export const stakesInWords = ({ bonus, penalty, dc }) =>
  localize("Declare.Stakes", { bonus, penalty: -penalty, dc });

/**
 * @param {Declared} said
 * @param {(values: Declared) => void} declare
 */
function purposeSelect(said, declare) {
  const chosen = said.coup_de_grace ? "coup_de_grace" : (said.purpose ?? "");
  const options = PURPOSES.map((value) =>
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
 * @param {Stakes[]} offered
 * @param {Declare} declare
 */
function attackRow({ id, label }, said, offered, declare) {
  const shares = offered.map(({ share }) =>
    toggle(`${share}%`, said.commit === share, () =>
      declare(id, { commit: said.commit === share ? 0 : share }),
    ),
  );
  return element(
    "div",
    { className: "heft-row heft-attack" },
    element("span", {}, label),
    ...shares,
    purposeSelect(said, (values) => declare(id, values)),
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
  const always = () => declare({ sneak: !sneak, no_sneak: false });
  const never = () => declare({ sneak: false, no_sneak: !noSneak });
  return [
    toggle(localize("Declare.Sneak", { dice }), sneak, always, { title }),
    toggle(localize("Declare.NoSneak"), noSneak, never, { title }),
  ];
}

/**
 * A readied attack comes out of turn, and is no attack of opportunity for that.
 * @param {Declared} said
 * @param {(values: Declared) => void} declare
 */
const readiedToggle = ({ readied = false }, declare) =>
  toggle(
    localize("Declare.Readied"),
    readied,
    () => declare({ readied: !readied, purpose: readied ? null : "ordinary" }),
    { title: localize("Declare.ReadiedHint") },
  );

/**
 * What the target's defence is against this attack.
 * @param {Declared} said
 * @param {(values: Declared) => void} declare
 * @param {boolean} isTouch  The attack meets touch AC whatever is said.
 */
function defenceToggles(said, declare, isTouch) {
  const covers = [2, 4].map((cover) =>
    toggle(localize("Declare.Cover", { cover }), said.cover === cover, () =>
      declare({ cover: said.cover === cover ? 0 : cover }),
    ),
  );
  const { flat_footed: flatFooted = false, touch = false } = said;
  return [
    toggle(localize("Declare.FlatFooted"), flatFooted, () => declare({ flat_footed: !flatFooted })),
    !isTouch && toggle(localize("Declare.Touch"), touch, () => declare({ touch: !touch })),
    ...covers,
  ];
}

/**
 * What is said of the attacker and its weapon, for every attack of the roll.
 * @param {Figure} figure
 * @param {import("../roller/declarations.js").Declaration} declaration
 * @param {DeclarationOptions} declarable
 * @param {import("./targets.js").Foe[]} foes
 * @param {(values: Declared) => void} declare
 * @param {() => void} draw
 */
function circumstances(figure, { all, wielded }, declarable, foes, declare, draw) {
  const { actor } = figure;
  const weapons = wielded ? [wielded.arms] : (adapter.declaring?.arms(actor) ?? []);
  const own = [
    ...(declarable.sneak ? sneakToggles(all, declarable.sneak, declare) : []),
    ...creatureToggles(figure, weapons, declarable, foes, draw),
    weapons.some(({ brace }) => brace) && readiedToggle(all, declare),
    wielded && ghostTouchToggle(actor, wielded.arms, draw),
  ];
  return [
    own.some(Boolean) && element("div", { className: "heft-row" }, ...own),
    ...weapons.flatMap((arms) => (wielded ? ammunitionRow : weaponRows)(actor, arms, draw)),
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
 * @param {Declared} said
 * @param {string | null | undefined} dice  Its sneak attack dice, if it has any.
 * @param {(values: Declared) => void} declare
 */
function casterPart(said, dice, declare) {
  if (!dice) return null;
  const toggles = element("div", { className: "heft-row" }, ...sneakToggles(said, dice, declare));
  return part("Attacker", false, [toggles]);
}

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
  const { rows = [], melee = true, weapon, onChange, targets = userTargets } = options;
  const { spell = false, touch = false } = options;
  const declarable = declarationOptions(figure.actor);
  if (!declarable) return null;
  const offered = melee && !spell ? (declarable.stakes ?? []) : [];
  const root = element("div", { className: "heft-declare", role: "group", ariaLabel: "Heft" });
  if (offered.length && weapon) addAdvice(root, figure, weapon);

  // The server lists no options for a sheet that is not in play, such as a monster's in the sidebar.
  const notInPlay =
    melee && !declarable.stakes && localize("Declare.NotInPlay", { name: figure.actor.name });

  /** @type {Declare} */
  const declare = (row, values) => {
    declaration.set(row, values);
    draw();
    onChange?.();
  };
  const declareAll = (/** @type {Declared} */ values) => declare(null, values);
  const wielderPart = (/** @type {import("./targets.js").Foe[]} */ foes) => {
    const several = rows.length > 1;
    const each = several ? rows.map(({ id }) => declaration.of(id)) : [declaration.all];
    const rule = offered.length > 0 && element("span", {}, localize("Declare.Title"));
    // Several attacks make a tall dialog, so the rule's name then takes no line of its own.
    return part("Attacker", several ? rule : purposeSelect(declaration.all, declareAll), [
      notInPlay ? element("small", {}, notInPlay) : null,
      !several && rule,
      ...offered.map((stakes) =>
        stakesButton(
          stakes,
          each.every(({ commit }) => commit === stakes.share),
          declare,
        ),
      ),
      ...(several ? rows : []).map((row) =>
        attackRow(row, declaration.of(row.id), offered, declare),
      ),
      ...circumstances(figure, declaration, declarable, foes, declareAll, draw),
    ]);
  };
  const draw = () => {
    const foes = foesOf(targets());
    const attacker = spell
      ? casterPart(declaration.all, declarable.sneak, declareAll)
      : wielderPart(foes);
    const target = part("Target", foes.length === 1 && foes[0]?.name, [
      ...(options.rows && foes.length > 1 ? targetRows(foes, rows, declaration, declare) : []),
      element(
        "div",
        { className: "heft-row" },
        ...defenceToggles(declaration.all, declareAll, touch),
      ),
    ]);
    redraw(root, [attacker, target]);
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
