import { ActorDamageHelper } from "../../actor/helpers/actorDamageHelper.js";

/** The one listener for every Apply button. It remembers nothing: each click applies again. */
export function onChatCardClick(click) {
  const button = click.target.closest('.card-buttons button[data-action^="applyDamage"]');
  if (!button) return;
  const { dataset } = button;
  const parsed = (key) => JSON.parse(dataset[key] || "{}");
  const on = (key) => dataset[key] === "true";
  click.applyHalf = dataset.action === "applyDamageHalf";
  ActorDamageHelper.applyDamage(
    click,
    Number(dataset.roll),
    Number(dataset.critroll),
    on("natural"),
    on("naturalcrit"),
    on("fumble"),
    on("fumblecrit"),
    parsed("json"),
    parsed("normaljson"),
    parsed("material"),
    parsed("alignment"),
    Number(dataset.enh),
    on("nonlethal"),
    false,
    null,
    dataset.attacker,
    dataset.attackertoken,
    null,
    on("incorporeal"),
    on("touch"),
  );
}
