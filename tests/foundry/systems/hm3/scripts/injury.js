// Turns impact into an injury.
import { injuryCard } from "./cards.js";
import { askInjury } from "./dialogs.js";
import { itemsOf } from "./documents.js";
import { chosenMode, post } from "./line.js";

const SEVERITY = ["", "M", "S", "S", "G", "G"];

/** A location picked by its weight for this aim. It throws without `items` or `aim`. */
function randomLocation(items, aim) {
  const zone = aim.toLowerCase();
  const lots = [];
  items.forEach((item) => {
    if (item.type === "armorlocation") lots.push(...Array(item.system.probWeight[zone]).fill(item));
  });
  return lots[Math.floor(Math.random() * lots.length)];
}

function assess({ impact, aspect, aim }, { name, system }) {
  const armorValue = system[aspect.toLowerCase()] ?? system.fire;
  const effectiveImpact = Math.max(0, impact - armorValue);
  const band = [17, 13, 9, 5, 1].find((least) => effectiveImpact >= least);
  const injuryLevelText = band ? system.effectiveImpact[`ei${band}`] : "NA";
  const injuryLevel = band ? Number(injuryLevelText[1]) : 0;
  return {
    ...{ aim, aspect, impact, location: name, armorValue, effectiveImpact },
    ...{ injuryLevel, injuryLevelText, isInjured: injuryLevel > 0 },
    isFumbleRoll: system.isFumble && injuryLevel >= 2,
    isStumbleRoll: system.isStumble && injuryLevel >= 2,
  };
}

function record(actor, { location, aspect, injuryLevel }) {
  const severity = SEVERITY[injuryLevel];
  const system = { severity, injuryLevel, healRate: 0, notes: `Aspect: ${aspect}` };
  return Item.create({ name: `${location} Wound`, type: "injury", system }, { parent: actor });
}

/** Gives the card's data, or null, silently, if the victim has no hit locations. */
export async function rollInjury(rollData) {
  const { actor, name, tokenId } = rollData;
  const locations = itemsOf(actor, "armorlocation");
  const asked = rollData.impact === undefined;
  const blow = asked ? await askInjury(locations) : rollData;
  if (!blow) return null;
  const location =
    locations.find((item) => asked && item.name === blow.location) ??
    randomLocation(asked ? actor.items : rollData.items, blow.aim);
  if (!location) return null;

  const injury = {
    ...{ type: "injury", title: `${name} Injury`, name, tokenId, visibleActorId: actor.id },
    ...assess(blow, location),
    addToCharSheet: game.settings.get("hm3", "addInjuryToActorSheet") !== "disable",
  };
  // Not awaited, so the item may arrive after the card and the hook.
  if (injury.addToCharSheet && injury.isInjured) record(actor, injury);
  await post(injuryCard(injury), rollData.speaker, null, chosenMode());
  return injury;
}
