// Which of the student's files are plugins: the workbench writes them, and the table plays them.
import { load, savedFiles } from "./work.js";

/** @param {string} path */
export function isPlugin(path) {
  const file = load(path);
  if (!file || !path.startsWith("stages/")) return false;
  // In an exercise of any other stage, MOVES is a name of the student's own.
  if (file.stub !== undefined && !/^stages\/(s11_moves|s12_strategy)\//.test(path)) return false;
  return /\/plugin\.py$/.test(path) || /^(MOVES|STRATEGIES)\b/m.test(file.text);
}

export function pluginPaths() {
  return Object.keys(savedFiles()).filter(isPlugin);
}
