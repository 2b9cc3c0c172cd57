// Links and inline rolls in text.

import { element } from "./html.js";
import { escapeHTML } from "./utils.js";

const LINK =
  /@(UUID|Actor|Item|Scene|Macro|Compendium)\[([^#\]]+)(?:#([^\]]+))?\](?:\{([^}]+)\})?/g;
const INLINE_ROLL = /\[\[(\/[a-z]+\s)?(.*?)(\]{2,3})(?:\{([^}]+)\})?/gi;

/** Wherever the pattern stands in text, however the HTML spelled it. */
async function replaceText(root, pattern, convert) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      const replacement = await convert(match);
      if (!replacement) continue;
      const found = node.splitText(match.index);
      found.splitText(match[0].length);
      found.replaceWith(replacement);
    }
  }
}

export const TextEditor = {
  async enrichHTML(content, options = {}) {
    const root = document.createElement("div");
    root.innerHTML = content ?? "";
    await TextEditor._enrich(root, options);
    return root.innerHTML;
  },
  async _enrich(root, options = {}) {
    await replaceText(root, LINK, (match) => TextEditor._createContentLink(match, options));
    if (options.rolls !== false) await replaceText(root, INLINE_ROLL, TextEditor._createInlineRoll);
    for (const { pattern, enricher } of CONFIG.TextEditor.enrichers)
      await replaceText(root, pattern, (match) => enricher(match, options));
  },
  _createContentLink: async ([, , target, , label]) =>
    element(`<a class="content-link"><i></i>${escapeHTML(label ?? target)}</a>`),
  /** Never rolled, so that it takes none of a test's scripted dice. */
  _createInlineRoll: async ([, , formula, , label]) =>
    element(`<a class="inline-roll">${escapeHTML(label ?? formula)}</a>`),
};
