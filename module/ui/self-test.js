// The self-test's button, and its steps as they pass or fail.

import { localize } from "../foundry/text.js";
import { noteSelfTest } from "../self-test/evidence.js";
import { runSelfTest, stepInWords, steps } from "../self-test/run.js";
import { button, element } from "./element.js";

/** @typedef {import("../self-test/run.js").Result} Result */

/**
 * @param {string[]} passed
 * @param {string | null} failed
 */
function stepList(passed, failed) {
  const items = steps().map((step) => {
    const className = passed.includes(step) ? "passed" : step === failed ? "failed" : "";
    return element("li", { className }, stepInWords(step));
  });
  return element("ol", {}, ...items);
}

/** @param {Result} result */
function verdict({ failed, why }) {
  if (!failed) return element("p", {}, element("strong", {}, localize("SelfTest.Passed")));
  const words = localize("SelfTest.Failed", { step: stepInWords(failed) });
  return element("p", {}, element("strong", {}, words), ` ${why}`);
}

/** @type {{run: HTMLButtonElement, output: HTMLOutputElement} | undefined} */
let controls;

function makeControls() {
  const output = element("output", {}, element("p", {}, localize("SelfTest.About")));
  const run = button(localize("SelfTest.Run"), async () => {
    /** @param {string[]} passed */
    const showProgress = (passed) =>
      output.replaceChildren(
        element("p", {}, localize("SelfTest.Running")),
        stepList(passed, null),
      );
    run.disabled = true;
    showProgress([]);
    const result = await runSelfTest(showProgress);
    await noteSelfTest(result);
    output.replaceChildren(verdict(result), stepList(result.passed, result.failed));
    run.disabled = false;
  });
  return { run, output };
}

/** The same two elements each time, so that a window opened again shows the run in progress. */
export function selfTestControls() {
  controls ??= makeControls();
  return controls;
}
