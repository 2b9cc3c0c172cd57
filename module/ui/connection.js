// The GM's window for pairing and for the self-test.

import { adapter } from "../adapter.js";
import { serverAddress } from "../foundry/settings.js";
import { localize, messageOf, notify } from "../foundry/text.js";
import { link } from "../gm/link.js";
import { runSelfTest } from "../gm/self-test.js";
import { button, element } from "./element.js";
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

/** @param {HTMLElement} output */
async function selfTest(output) {
  const findings = await runSelfTest();
  const missing = findings.filter(({ present }) => !present).map(({ need }) => need);
  output.textContent = missing.length
    ? localize("SelfTest.Missing", { needs: missing.join(", ") })
    : localize("SelfTest.Passed", { count: findings.length });
  if (link.connected) await link.call("self_test", { findings });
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
    const status = element("p", { role: "status" });
    const form = pairingForm();
    const draw = () => {
      status.textContent = statusInWords();
      form.hidden = link.connected;
    };
    link.addEventListener("status", draw, { signal: this.#listening.signal });
    draw();
    const output = element("output");
    const test = () => selfTest(output).catch((error) => notify("warn", messageOf(error)));
    const openPanel = () => window.open(`${serverAddress()}/`, "heft-panel");
    const actions = [
      button(localize("Connection.Panel"), openPanel),
      button(localize("SelfTest.Run"), test),
    ];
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
