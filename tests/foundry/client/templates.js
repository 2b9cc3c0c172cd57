// Handlebars, with the helpers that Foundry registers and that attack dialogs and cards use.

import { escapeHTML } from "./utils.js";

const ACCESS = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };

export async function getTemplate(path, id) {
  if (!(path in Handlebars.partials)) {
    const response = await fetch(`/${path.replace(/^\//, "")}`);
    if (!response.ok) throw new Error(`The template ${path} did not load`);
    Handlebars.registerPartial(path, Handlebars.compile(await response.text()));
  }
  if (id) Handlebars.registerPartial(id, Handlebars.partials[path]);
  return Handlebars.partials[path];
}

export function loadTemplates(paths) {
  const named = Array.isArray(paths) ? paths.map((path) => [null, path]) : Object.entries(paths);
  return Promise.all(named.map(([id, path]) => getTemplate(path, id)));
}

export const renderTemplate = async (path, data = {}) => (await getTemplate(path))(data, ACCESS);

function selectOptions(choices, { hash }) {
  const { selected, blank, localize, valueAttr, labelAttr } = hash;
  const chosen = (selected instanceof Set ? [...selected] : [selected].flat()).map(String);
  const options = Object.entries(choices ?? {}).map(([key, choice]) => {
    const isObject = typeof choice === "object";
    const label = isObject ? choice[labelAttr ?? "label"] : choice;
    const value = (isObject && choice[valueAttr ?? "value"]) || key;
    return [value, localize ? game.i18n.localize(label) : label];
  });
  if (typeof blank === "string") options.unshift(["", blank]);
  const html = options.map(([value, label]) => {
    const mark = chosen.includes(String(value)) ? " selected" : "";
    return `<option value="${escapeHTML(value)}"${mark}>${escapeHTML(label)}</option>`;
  });
  return new Handlebars.SafeString(html.join(""));
}

function numberFormat(value, { hash: { decimals = 0, sign = false } }) {
  const number = Number.parseFloat(value);
  return `${sign && number >= 0 ? "+" : ""}${number.toFixed(decimals)}`;
}

// Handlebars passes its own options as a helper's last argument.
Handlebars.registerHelper({
  selectOptions,
  numberFormat,
  localize: (key, { hash }) =>
    Object.keys(hash).length ? game.i18n.format(String(key), hash) : game.i18n.localize(`${key}`),
  select(selected, options) {
    const value = `value="${Handlebars.escapeExpression(selected)}"`;
    return options.fn(this).replace(value, `${value} selected`);
  },
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  concat: (...values) => new Handlebars.SafeString(values.slice(0, -1).join("")),
  object: ({ hash }) => hash,
  ifThen: (test, yes, no) => (test ? yes : no),
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  lte: (a, b) => a <= b,
  gte: (a, b) => a >= b,
  not: (value) => !value,
  and: (...values) => values.slice(0, -1).every(Boolean),
  or: (...values) => values.slice(0, -1).some(Boolean),
});
