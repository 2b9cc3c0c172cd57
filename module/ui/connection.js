// The GM's window for pairing and for the self-test.

import { adapter } from "../adapter.js";
import { serverAddress } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { link } from "../gm/link.js";
import { troubles } from "../gm/troubles.js";
import { button, element, redraw } from "./element.js";
import { selfTestControls } from "./self-test.js";
import { statusInWords } from "./status.js";

function pairingForm() {
  const code = element("input", {
    type: "text",
    name: "code",
    placeholder: "ABC-123",
    autocomplete: "off",
    maxLength: 40,
    required: true,
  });
  const form = element(
    "form",
    {},
    element("label", {}, localize("Connection.Code"), code),
    element("button", { type: "submit" }, localize("Connection.Pair")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    link.dial(code.value);
  });
  return form;
}

/** A link to the program's download, which only a released module knows. */
function downloadLink() {
  const project = game.modules.get("heft")?.url;
  if (!project) return null;
  const properties = { href: `${project}/releases/latest`, target: "_blank", rel: "noopener" };
  return element("p", {}, element("a", properties, localize("Connection.Download")));
}

export class ConnectionWindow extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "heft-connection",
    window: { title: "HEFT.Connection.Title" },
    position: { width: 420 },
  };

  #listening = new AbortController();

  /** @override */
  async _renderHTML() {
    if (!adapter) return element("p", {}, localize("Unsupported", { system: game.system.title }));
    const status = element("div", { role: "status" });
    const form = pairingForm();
    const draw = () => {
      const warnings = troubles.all.map(({ words }) =>
        element("p", { className: "heft-trouble" }, words),
      );
      const mayNeedProgram =
        ["unreachable", "version"].includes(link.state) ||
        troubles.all.some(({ kind }) => kind === "outdated");
      redraw(status, [
        element("p", {}, statusInWords()),
        ...warnings,
        mayNeedProgram && downloadLink(),
      ]);
      form.hidden = link.connected;
    };
    const { signal } = this.#listening;
    link.addEventListener("status", draw, { signal });
    troubles.addEventListener("change", draw, { signal });
    draw();
    const { run, output } = selfTestControls();
    const openPanel = () => window.open(`${serverAddress()}/`, "heft-panel");
    const actions = [button(localize("Connection.Panel"), openPanel), run];
    return element("div", {}, status, form, element("footer", {}, ...actions), output);
  }

  /**
   * @override
   * @param {HTMLElement} result
   * @param {HTMLElement} content
   */
  _replaceHTML(result, content) {
    content.replaceChildren(result);
  }

  /** @override */
  _onClose() {
    this.#listening.abort();
  }
}
