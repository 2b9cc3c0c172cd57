// What differs between release 1.6.3, its 1.6.13 fork and the next line: dialogs, messages and refusals.

export const isFork = () => game.system.version === "1.6.13";
export const isNextLine = () => game.system.version === "2.0.0";
export const isOriginal = () => !isFork() && !isNextLine();

/** Shows a one-button dialog and gives `read(form)`. Closing rejects in 1.6.3, and later gives null. */
export function ask(title, fields, label, read) {
  if (isNextLine()) {
    const ok = { label, callback: (_event, button) => read(button.form) };
    return foundry.applications.api.DialogV2.prompt({ window: { title }, content: fields, ok });
  }
  const callback = (html) => read(html[0].querySelector("form"));
  const content = `<form>${fields}</form>`;
  return Dialog.prompt({ title, content, label, callback, rejectClose: isOriginal() });
}

/** Posts a card. 1.6.3 puts its roll in a field that Foundry drops, so it has no `rolls`. */
export function post(content, speaker, roll, options = {}) {
  const data = { author: game.user.id, speaker, content };
  if (roll && !isOriginal()) data.rolls = [roll];
  return ChatMessage.create(data, options);
}

/** The option that asks for the user's chosen roll mode. */
export function chosenMode() {
  const key = game.release.generation >= 14 ? "messageMode" : "rollMode";
  return { [key]: game.settings.get("core", key) };
}

export function refuse(reason) {
  ui.notifications.warn(reason);
  return null;
}

/** A refusal whose warning 1.6.3 fails to build: it throws there, and no `on` hook follows. */
export function refuseOrThrow(reason) {
  if (isOriginal()) throw new Error(`hm3 1.6.3 fails while refusing: ${reason}`);
  return refuse(reason);
}
