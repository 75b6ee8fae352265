// Runs a check, and ends Python if it goes quiet. The guard inside Python stops ordinary loops;
// this catches what it cannot see, such as a loop inside a built-in function.
import { Ended, Runtime } from "../runtime.js";

/** @typedef {[text: string, style: string]} Line */
/** @typedef {{task: number, status: string}} Test */
/** @typedef {Record<"score" | "max_score" | "checked_at_grading", number>} Points */
/** @typedef {Points & {tests: Test[]}} Score */
/** @typedef {{lines: Line[], score: Score, kept?: string | null}} Report */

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

/** Python ended while it ran some tests. The message says why. */
class Interrupted extends Error {
  /** @param {string} reason @param {object[]} events What it had sent by then. */
  constructor(reason, events) {
    super(reason);
    this.events = events;
  }
}

/** @typedef {[stage: string, files: Record<string, string>, testSeconds: number]} Work */

/**
 * Call a function that runs tests.
 * @param {string} func
 * @param {Work} work
 * @param {() => void} onStart
 */
async function watched(func, [stage, files, testSeconds], onStart) {
  /** @type {object[]} */
  const events = [];
  let watchdog = 0;
  let slowness = 1;
  let reason = CRASHED;
  runtime.onProgress = (event) => {
    if (!events.length) onStart();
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
    return await python(func, stage, files, testSeconds).finally(() => clearTimeout(watchdog));
  } catch (error) {
    if (!(error instanceof Ended) || !events.length || error.message === BY_HAND) throw error;
    throw new Interrupted(reason, events);
  }
}

/** @type {(...args: [...Work, say: (text: string) => void]) => Promise<Report>} */
export const check = async (stage, files, testSeconds, say) => {
  try {
    return await watched("check", [stage, files, testSeconds], () => say("Checking…"));
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    say("Restarting Python…");
    return python("stopped", stage, files, error.events, error.message);
  }
};

/** @type {(...args: [...Work, say: (text: string) => void]) => Promise<{lines: Line[], html: string | null}>} */
export const explain = (stage, files, testSeconds, say) =>
  watched("explain", [stage, files, testSeconds], () => say("Replaying…"));

/** @type {(...args: [...Work, say: (text: string) => void]) => Promise<{lines: Line[]}>} */
export const review = (stage, files, testSeconds, say) =>
  watched("review", [stage, files, testSeconds], () => say("Reviewing…"));

/** @type {(stage: string, files: Record<string, string>) => Promise<{lines: Line[], html: string | null}>} */
export const diagram = (stage, files) => python("diagram", stage, files);
