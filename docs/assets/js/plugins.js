// Which of the student's files are plugins: the workbench writes them, and the table plays them.
import { load, savedFiles } from "./work.js";

/** @param {string} path */
export function isPlugin(path) {
  const file = load(path);
  if (!file || file.stub !== undefined || !path.startsWith("stages/")) return false;
  return /\/plugin\.py$/.test(path) || /^(MOVES|STRATEGIES)\b/m.test(file.text);
}

export function pluginPaths() {
  return Object.keys(savedFiles()).filter(isPlugin);
}
