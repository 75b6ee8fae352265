// Starts Pyodide in Deno, and calls guest.py. `image.py` gives the arguments.
import { cpuUsage } from "node:process";

const [action, pyodideUrl] = Deno.args;
const read = (name) => Deno.readFileSync(new URL(name, import.meta.url));
const { loadPyodide } = await import(new URL("pyodide.mjs", pyodideUrl));
const { default: createModule } = await import(new URL("pyodide.asm.mjs", pyodideUrl));

function writeAll(stream, bytes) {
  for (let done = 0; done < bytes.length; ) done += stream.writeSync(bytes.subarray(done));
  return bytes.length;
}

async function start(options) {
  const env = { PYTHONHASHSEED: "0", PYTHONINSPECT: "" };
  const python = await loadPyodide({ env, ...options });
  python.FS.writeFile("/lib/tools.zip", read("tools.zip"), { canOwn: true });
  return python;
}

/** Imports the tools, and prints all of the memory, from which each job then starts. */
async function makeSnapshot() {
  const python = await start({ _makeSnapshot: true });
  python.runPython("import sys; sys.path.append('/lib/tools.zip')");
  python.runPython("from coursestaff.sandbox.wasm import guest; guest.warm_up()");
  writeAll(Deno.stdout, python.makeMemorySnapshot());
}

async function runJob() {
  const snapshot = read("snapshot.bin");
  // Pyodide copies the snapshot into its memory, but does not first make room for it.
  const createPyodideModule = async (settings) => {
    const module = await createModule(settings);
    module.growMemory(snapshot.length);
    return module;
  };
  const python = await start({ _loadSnapshot: snapshot, createPyodideModule });
  Deno.permissions.revokeSync({ name: "read" });
  python.setStdin({ read: (bytes) => Deno.stdin.readSync(bytes) ?? 0 });
  python.setStdout({ write: (bytes) => writeAll(Deno.stdout, bytes) });
  python.setStderr({ write: (bytes) => writeAll(Deno.stderr, bytes) });
  const processorSeconds = () => (cpuUsage().user + cpuUsage().system) / 1e6;
  python.runPython("guest.run")(processorSeconds);
}

try {
  await (action === "snapshot" ? makeSnapshot() : runJob());
} catch (error) {
  console.error(String(error)); // Its last line is then Python's error, and not a frame of Pyodide.
  Deno.exit(error?.status ?? 1);
}
