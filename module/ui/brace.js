// The controls for bracing, which lifts HârnMaster's weight cap. The dialogs and the HUD share them.

import { declarationOptions } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { choicesFor } from "../roller/choices.js";
import { element, redraw, toggle } from "./element.js";

/** @typedef {import("../roller/declarations.js").Declaration} Declaration */

/**
 * Lean and hold, for a creature that gains by them. A second click takes one back.
 * @param {DeclarationOptions} declarable
 * @param {Declaration} declaration
 * @param {() => void} onChange
 */
function choices(declarable, declaration, onChange) {
  const declared = declaration.all.brace ?? "none";
  const offered = choicesFor(declarable).brace;
  // One that is declared can still be taken back once it has stopped helping.
  return (offered.length || declared === "none" ? offered : [declared]).map((brace) => {
    const pressed = declared === brace;
    const choose = () => {
      declaration.set(null, { brace: pressed ? "none" : brace });
      onChange();
    };
    const gain = localize("Brace.Gain", { modifier: declarable.strength?.braced ?? "" });
    const [label = "", terms = ""] = ["Label", "Terms"].map((key) =>
      localize(`Brace.${key}.${brace}`),
    );
    return { label, gain, terms, pressed, choose };
  });
}

/**
 * @param {DeclarationOptions} declarable
 * @param {Declaration} declaration
 * @param {() => void} onChange
 */
export const braceIcons = (declarable, declaration, onChange) =>
  choices(declarable, declaration, onChange).map(({ label, gain, terms, pressed, choose }) =>
    toggle(label, pressed, choose, { className: "control-icon", title: `${gain}. ${terms}.` }),
  );

/**
 * Null while Heft is away, and for a creature that the rule leaves alone.
 * @param {Figure} figure
 * @param {Declaration} declaration
 */
export function braceControls(figure, declaration) {
  const declarable = declarationOptions(figure.actor);
  if (!declarable?.strength) return null;
  const { unbraced, scope } = declarable.strength;
  const root = element("div", { className: "heft-declare", role: "group", ariaLabel: "Heft" });
  const draw = () => {
    const title = element("strong", {}, localize(`Brace.Title.${scope}`));
    const now = declarable.brace ? localize("Brace.Capped", { modifier: unbraced }) : unbraced;
    const buttons = choices(declarable, declaration, draw).map((choice) => {
      const label = element("strong", {}, choice.label);
      const made = toggle(label, choice.pressed, choice.choose, { className: "heft-stakes" });
      made.append(element("span", {}, choice.gain), element("small", {}, choice.terms));
      return made;
    });
    redraw(root, [element("div", { className: "heft-row heft-title" }, title, now), ...buttons]);
  };
  draw();
  return root;
}
