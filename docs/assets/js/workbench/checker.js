// Runs a check, and ends Python if it goes quiet. The guard inside Python stops ordinary loops;
// this catches what it cannot see, such as a loop inside a built-in function.
import { Ended, Runtime } from "../runtime.js";

/** @typedef {[text: string, style: string]} Line */
/** @typedef {{task: number, status: string}} Test */
/** @typedef {{lines: Line[], score: {score: number, max_score: number, tests: Test[]}}} Report */

const CRASHED = "Your code ended the whole program, as os._exit() or a crash does.";
const BY_HAND = "You stopped the check.";
// Seconds of silence, on a machine of the usual speed, after the guard has had its full time.
const PATIENCE = { inTest: 6, loading: 20 };

/** Silence does not show whose fault it is, so this blames nobody. @param {number} seconds */
const tooQuiet = (seconds) =>
  `Python gave no answer for ${Math.round(seconds)} seconds, so the check was stopped. ` +
  "The code may have too much to do, or this computer may be busy.";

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
  let slowness = 1;
  let reason = CRASHED;
  runtime.onProgress = (event) => {
    if (!events.length) say("Checking…");
    events.push(event);
    clearTimeout(watchdog);
    slowness = event.slowness ?? slowness;
    const patience = event.event === "CaseStarted" ? PATIENCE.inTest : PATIENCE.loading;
    const seconds = (2 * testSeconds + patience) * slowness;
    watchdog = setTimeout(() => {
      reason = tooQuiet(seconds);
      runtime.stop(reason);
    }, seconds * 1000);
  };
  try {
    return await python("check", stage, files, testSeconds).finally(() => clearTimeout(watchdog));
  } catch (error) {
    if (!(error instanceof Ended) || !events.length || error.message === BY_HAND) throw error;
    say("Restarting Python…");
    return python("stopped", stage, files, events, reason);
  }
}
