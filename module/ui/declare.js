// The controls for what a roller says before the roll. The attack dialog and the HUD share them.

import { adapter } from "../adapter.js";
import { declarationOptions } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { addAdvice } from "./advice.js";
import { element, redraw, toggle } from "./element.js";
import { ammunitionRow, creatureToggles, ghostTouchToggle, weaponRows } from "./lasting.js";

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
 */
function defenceToggles(said, declare) {
  const covers = [2, 4].map((cover) =>
    toggle(localize("Declare.Cover", { cover }), said.cover === cover, () =>
      declare({ cover: said.cover === cover ? 0 : cover }),
    ),
  );
  const { flat_footed: flatFooted = false, touch = false } = said;
  return [
    toggle(localize("Declare.FlatFooted"), flatFooted, () => declare({ flat_footed: !flatFooted })),
    toggle(localize("Declare.Touch"), touch, () => declare({ touch: !touch })),
    ...covers,
  ];
}

/**
 * The rows that hold for every attack of the roll.
 * @param {Figure} figure
 * @param {import("../roller/declarations.js").Declaration} declaration
 * @param {DeclarationOptions} declarable
 * @param {(values: Declared) => void} declare
 * @param {() => void} draw
 */
function circumstances(figure, { all, wielded }, declarable, declare, draw) {
  const { actor } = figure;
  const weapons = wielded ? [wielded.arms] : (adapter.declaring?.arms(actor) ?? []);
  const own = [
    ...(declarable.sneak ? sneakToggles(all, declarable.sneak, declare) : []),
    ...creatureToggles(figure, weapons, declarable, draw),
    weapons.some(({ brace }) => brace) && readiedToggle(all, declare),
    wielded && ghostTouchToggle(actor, wielded.arms, draw),
  ];
  return [
    element("div", { className: "heft-row" }, ...defenceToggles(all, declare)),
    own.some(Boolean) && element("div", { className: "heft-row" }, ...own),
    ...weapons.flatMap((arms) => (wielded ? ammunitionRow : weaponRows)(actor, arms, draw)),
  ];
}

/**
 * Null while Heft is away, when nothing said here would count.
 * @param {Figure} figure
 * @param {import("../roller/declarations.js").Declaration} declaration
 * @param {{rows?: Row[], melee?: boolean, weapon?: string, onChange?: () => void}} options
 *   With `weapon`, the GM also gets advice on committing with it.
 */
export function declarationControls(figure, declaration, options) {
  const { rows = [], melee = true, weapon, onChange } = options;
  const declarable = declarationOptions(figure.actor);
  if (!declarable) return null;
  const offered = melee ? (declarable.stakes ?? []) : [];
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
  const draw = () => {
    const several = rows.length > 1;
    const each = several ? rows.map(({ id }) => declaration.of(id)) : [declaration.all];
    const title = element("strong", {}, offered.length ? localize("Declare.Title") : "Heft");
    const purpose = !several && purposeSelect(declaration.all, (values) => declare(null, values));
    redraw(root, [
      element("div", { className: "heft-row heft-title" }, title, purpose),
      notInPlay ? element("small", {}, notInPlay) : null,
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
      ...circumstances(figure, declaration, declarable, (values) => declare(null, values), draw),
    ]);
  };
  draw();
  if (declarable.smite) {
    // A smite is on the foe that is targeted, and that can change while the dialog is open.
    const hook = Hooks.on("targetToken", () => {
      if (root.isConnected) draw();
      else Hooks.off("targetToken", hook);
    });
  }
  return root;
}
