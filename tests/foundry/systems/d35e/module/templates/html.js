export function escaped(value) {
  return String(value ?? "").replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const checkbox = (name, checked = false) =>
  `<label><input type="checkbox" name="${name}" ${checked ? "checked" : ""}> ${name}</label>`;

export const textInput = (name, value = "", attributes = "") =>
  `<label>${name} <input type="text" name="${name}" value="${escaped(value)}" ${attributes}></label>`;

export function select(name, values, chosen) {
  const options = values.map(
    (value) => `<option value="${value}" ${value === chosen ? "selected" : ""}>${value}</option>`,
  );
  return `<label>${name} <select name="${name}">${options.join("")}</select></label>`;
}
