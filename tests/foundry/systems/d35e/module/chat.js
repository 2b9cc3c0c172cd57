import { viaJSON } from "./lib.js";
import { TEMPLATES } from "./templates/cards.js";

const MODES_OF_14 = { gm: "gmroll", blind: "blindroll", self: "selfroll" };

export function userRollMode() {
  if (game.release.generation < 14) return game.settings.get("core", "rollMode");
  return MODES_OF_14[game.settings.get("core", "messageMode")] ?? "publicroll";
}

function audience(rollMode) {
  const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
  const whisper = { gmroll: gms, blindroll: gms, selfroll: [game.user.id] }[rollMode] ?? [];
  return { whisper, blind: rollMode === "blindroll" };
}

/** What a card keeps of an attack: neither its item, nor its rolls, nor its roll data. */
const saved = ({ item: _item, rolls: _rolls, rollData: _rollData, ...kept }) => kept;

/** Posts a card whose data lives in its flags. Without a roll mode it is public. */
export async function createCustomChatMessage(template, data, { speaker, rollMode }, rolls = []) {
  const { whisper, blind } = audience(rollMode);
  if (game.dice3d) {
    await Promise.all(
      rolls.map((roll) => game.dice3d.showForRoll(roll, game.user, true, whisper, blind)),
    );
  }
  const chatTemplateData = viaJSON({ ...data, attacks: data.attacks?.map(saved) });
  await ChatMessage.create({
    speaker,
    whisper,
    blind,
    content: TEMPLATES[template](chatTemplateData),
    flags: {
      D35E: { template, chatTemplateData, revealed: false, noRollRender: true },
    },
  });
}
