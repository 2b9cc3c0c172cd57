// The controls for a creature's marks: what protects it, and its sheet does not say.

import { findFigure } from "../foundry/documents.js";
import { declarationOptions, isAnyUncounted } from "../foundry/settings.js";
import { localize, messageOf, notify } from "../foundry/text.js";
import { changeMarks, marksHeard } from "../roller/marks.js";
import { button, element, redraw, toggle } from "./element.js";
import { knownName } from "./targets.js";

// What a casting of Mirror Image can give, and 0 for a buff that was left switched on.
const CASTINGS = [0, 2, 3, 4, 5, 6, 7, 8];

/** @typedef {(values: Record<string, unknown>) => unknown} Mark */

/**
 * The controls are redrawn when `marksHeard` has the answer.
 * @param {Parameters<typeof changeMarks>} request
 */
const change = (...request) =>
  changeMarks(...request).catch((error) => notify("warn", messageOf(error)));

/**
 * @param {string} key
 * @param {HTMLElement[]} controls
 */
function row(key, ...controls) {
  const label = element("span", {}, localize(`Marks.${key}`));
  return element("div", { className: "heft-row heft-attack" }, label, ...controls);
}

/**
 * A click names the foe that this user is targeting, or else takes the choice back.
 * @param {string | null} dodged
 * @param {Mark} mark
 */
function dodgeToggle(dodged, mark) {
  const foe = dodged ? findFigure(dodged) : null;
  const choose = () => {
    const [target, ...more] = game.user.targets;
    const uuid = more.length ? undefined : target?.actor?.uuid;
    if (uuid && uuid !== dodged) mark({ dodge: uuid });
    else if (dodged) mark({ dodge: null });
    else notify("warn", localize("Card.TargetOne"));
  };
  // A linked actor is found without its token, whose name is the one that players know.
  const token = foe?.token ?? foe?.actor.getActiveTokens(true, true)[0];
  const label = token
    ? localize("Marks.Dodging", { name: knownName(token) })
    : localize("Marks.Dodge");
  return toggle(label, Boolean(dodged), choose, { title: localize("Marks.DodgeHint") });
}

/**
 * The defences that are a choice, and the GM's own switch.
 * @param {Marks} marks
 * @param {Mark} mark
 */
function switches(marks, mark) {
  const { dodge, total_defence: defending, crit_immune: immune, available } = marks;
  const on = marks.switched_on ?? [];
  const optional = available.switches.map(({ name, amount }) => {
    const others = on.filter((one) => one !== name);
    const pressed = on.includes(name);
    return toggle(`${name} ${amount < 0 ? "−" : "+"}${Math.abs(amount)}`, pressed, () =>
      mark({ switched_on: pressed ? others : [...others, name] }),
    );
  });
  const defend = () => mark({ total_defence: !defending });
  const defence = localize("Marks.TotalDefence", { bonus: available.total_defence });
  const all = [
    available.dodge && dodgeToggle(dodge, mark),
    available.total_defence > 0 &&
      toggle(defence, Boolean(defending), defend, { title: localize("Marks.TotalDefenceHint") }),
    ...optional,
    immune !== undefined &&
      toggle(localize("Marks.CritImmune"), immune === true, () =>
        mark({ crit_immune: immune ? null : true }),
      ),
  ];
  return all.some(Boolean) && element("div", { className: "heft-row" }, ...all);
}

/**
 * Empty until the server has answered. It stops listening once it has been taken off the page.
 * @param {Actor.Implementation} actor
 */
export function markControls(actor) {
  const root = element("div", { className: "heft-declare heft-marks" });
  /** @type {Mark} */
  const mark = (values) => change(actor, { values });
  const step = (/** @type {number} */ images) => () => change(actor, { steps: { images } });

  /** @param {Marks} marks */
  const draw = (marks) => {
    const { marked_miss_chance: chance, images } = marks;
    const chances = marks.available.miss_chances.map((percent) =>
      toggle(`${percent}%`, chance === percent, () =>
        mark({ marked_miss_chance: chance === percent ? null : percent }),
      ),
    );
    const isUncounted = images === null && marks.available.mirror_image;
    redraw(root, [
      element("strong", {}, localize("Marks.Title")),
      row("MissChance", ...chances),
      row(
        "Images",
        button("−", step(-1), { ariaLabel: localize("Marks.Fewer"), disabled: !images }),
        element("output", {}, isUncounted ? "?" : String(images ?? 0)),
        button("+", step(1), { ariaLabel: localize("Marks.More") }),
      ),
      switches(marks, mark),
    ]);
  };
  const onMarks = (/** @type {Event} */ event) => {
    if (!root.isConnected) marksHeard.removeEventListener("marks", onMarks);
    else if (event instanceof CustomEvent && event.detail.key === actor.uuid) {
      draw(event.detail.marks);
    }
  };
  marksHeard.addEventListener("marks", onMarks);
  void change(actor);
  return root;
}

/** The question for a creature of this user's whose Mirror Image nobody has counted. */
export function imageQuestion() {
  if (!canvas.ready || !isAnyUncounted()) return null;
  const isMine = (/** @type {Actor.Implementation} */ actor) =>
    game.user.isGM ? !actor.hasPlayerOwner : actor.isOwner;
  // One at a time, so that a coven does not fill the screen.
  const token = canvas.scene?.tokens.find(({ actor }) =>
    Boolean(actor && isMine(actor) && declarationOptions(actor)?.uncounted),
  );
  const actor = token?.actor;
  if (!actor) return null;
  const counts = CASTINGS.map((images) =>
    button(String(images), () => change(actor, { values: { images } })),
  );
  const question = [element("strong", {}, knownName(token)), localize("Marks.HowMany")];
  return element("p", { className: "heft-question" }, ...question, ...counts);
}
