// Writes what the system does on this page into `window.hm3Steps`, in the sample traces' form.

const STEPS = ["MeleeAttack", "DodgeResume", "BlockResume", "MeleeCounterstrikeResume"];
const ROLLS = ["InjuryRoll", "StumbleRoll", "DamageRoll"];

/** A hook's argument as plain data, with a label in place of each live object. */
function plain(value, key) {
  if (Number.isNaN(value)) return "<NaN>";
  if (value === null || typeof value !== "object") return value;
  if (key === "items") return "<items>";
  if (key === "speaker") return { alias: value.alias };
  if (value instanceof Actor) return `<Actor of ${value.token?.id}>`;
  if (value instanceof Item) return `<Item ${value.name}>`;
  if ("document" in value) return `<Token ${value.id}>`;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, plain(part, name)]));
}

function cardStep({ content, speaker }) {
  const card = new DOMParser().parseFromString(content, "text/html");
  const buttons = [...card.querySelectorAll("button")].map(({ attributes }) =>
    Object.fromEntries([...attributes].map(({ name, value }) => [name, value])),
  );
  return { message: card.querySelector(".title").textContent, speaker: speaker.alias, buttons };
}

function record() {
  window.hm3Steps = [];
  const note = (step) => void window.hm3Steps.push(step);
  for (const name of [...STEPS, ...ROLLS]) {
    for (const hook of [`hm3.pre${name}`, `hm3.on${name}`]) {
      Hooks.on(hook, (...args) => note({ hook, args: args.map((arg) => plain(arg)) }));
    }
  }
  for (const hook of ["renderDialog", "renderDialogV2"]) {
    Hooks.on(hook, (dialog) => note({ dialog: dialog.title || null }));
  }
  Hooks.on("createChatMessage", (message) => note(cardStep(message)));
  Hooks.on("preCreateItem", ({ type }, { system }) => note({ createItem: type, system }));
  Hooks.on("updateItem", ({ name }, { system }) =>
    note({ updateItem: name, change: foundry.utils.flattenObject({ system }) }),
  );
  window.addEventListener("unhandledrejection", () => note({ threw: true }));
}

record();
