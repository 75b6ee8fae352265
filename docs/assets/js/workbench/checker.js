// Runs a check, and ends Python if it goes quiet. The guard inside Python stops ordinary loops;
// this catches what it cannot see, such as a loop inside a built-in function.
import { Ended, Runtime } from "../runtime.js";

/** @typedef {[text: string, style: string]} Line */
/** @typedef {{task: number, status: string}} Test */
/** @typedef {{lines: Line[], score: {score: number, max_score: number, tests: Test[]}}} Report */

const TOO_SLOW = "Your code ran for too long and was stopped. Look for something that never ends.";
const CRASHED = "Your code ended the whole program, as os._exit() or a crash does.";
const BY_HAND = "You stopped the check.";
// In multiples of a test's time. The guard needs its full time first, and loading takes longer.
const PATIENCE = { inTest: 3, loading: 7 };

const runtime = new Runtime({ pytest: true });

/** @param {string} func @param {...unknown} args */
export function python(func, ...args) {
  return runtime.call("coursekit.browser.workbench", func, ...args);
}

export function stop() {
  runtime.stop(BY_HAND);
}

/**
 * @param {string} stage
 * @param {Record<string, string>} files
 * @param {number} testSeconds
 * @param {(text: string) => void} say
 * @returns {Promise<Report>}
 */
export async function check(stage, files, testSeconds, say) {
  /** @type {object[]} */
  const events = [];
  let watchdog = 0;
  runtime.onProgress = (event) => {
    if (!events.length) say("Checking…");
    events.push(event);
    clearTimeout(watchdog);
    const seconds =
      testSeconds * (event.event === "CaseStarted" ? PATIENCE.inTest : PATIENCE.loading);
    watchdog = setTimeout(() => runtime.stop(TOO_SLOW), seconds * 1000);
  };
  try {
    return await python("check", stage, files).finally(() => clearTimeout(watchdog));
  } catch (error) {
    if (!(error instanceof Ended) || !events.length || error.message === BY_HAND) throw error;
    say("Restarting Python…");
    return python("stopped", stage, files, events, error.message === TOO_SLOW ? TOO_SLOW : CRASHED);
  }
}
