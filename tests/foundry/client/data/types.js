// A document's `system` by its type: a data model if the game system registers one, and otherwise
// plain data over the defaults in its template.json.

import { world } from "../session.js";
import { deepClone, mergeObject } from "../utils.js";

function modelOf({ types = [], templates = {}, ...byType }) {
  return Object.fromEntries(
    types.map((type) => {
      const { templates: names = [], ...own } = byType[type] ?? {};
      const layers = [...names.map((name) => templates[name]), own];
      return [type, layers.reduce((all, layer) => mergeObject(all, deepClone(layer)), {})];
    }),
  );
}

/** `game.model`: the defaults of each type of each kind of document. */
export const model = Object.fromEntries(
  Object.keys(world.schema).map((name) => {
    const declared = Object.keys(world.system.documentTypes?.[name] ?? {});
    const blank = Object.fromEntries(["base", ...declared].map((type) => [type, {}]));
    return [name, { ...blank, ...modelOf(world.template[name] ?? {}) }];
  }),
);

export const documentTypes = Object.fromEntries(
  Object.entries(model).map(([name, types]) => [name, Object.keys(types)]),
);

export const dataModelOf = (name, type) => CONFIG[name].dataModels[type];

function withDefaults(defaults, data) {
  const filled = { ...data };
  for (const [key, fallback] of Object.entries(defaults)) {
    if (data[key] === undefined) filled[key] = deepClone(fallback);
    else if (fallback?.constructor === Object && data[key]?.constructor === Object)
      filled[key] = withDefaults(fallback, data[key]);
  }
  return filled;
}

/** Stored system data, with whatever it leaves out filled in. */
export function cleanSystem(name, { type, system }) {
  const Model = dataModelOf(name, type);
  if (!Model) return withDefaults(model[name][type] ?? {}, system);
  Model.migrateData(system);
  return Model.cleanData(system);
}
