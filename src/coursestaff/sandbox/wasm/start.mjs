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

function fill(bytes, file) {
  for (let done = 0; done < bytes.length; ) {
    const more = file.readSync(bytes.subarray(done));
    if (!more) throw new Error("The snapshot is cut short.");
    done += more;
  }
  return bytes;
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

/** Pyodide gets only the header. The memory after it is read straight into place, not copied. */
async function startFromSnapshot() {
  const file = Deno.openSync(new URL("snapshot.bin", import.meta.url));
  const [, headerSize] = new Uint32Array(fill(new Uint8Array(8), file).buffer);
  file.seekSync(0, Deno.SeekMode.Start);
  const header = fill(new Uint8Array(headerSize), file);
  const createPyodideModule = async (settings) => {
    const module = await createModule(settings);
    const size = file.statSync().size - headerSize;
    module.growMemory(size);
    fill(module.HEAPU8.subarray(0, size), file);
    file.close();
    return module;
  };
  return start({ _loadSnapshot: header, createPyodideModule });
}

async function runJob() {
  const python = await startFromSnapshot();
  Deno.permissions.revokeSync({ name: "read" });
  python.setStdin({ read: (bytes) => Deno.stdin.readSync(bytes) ?? 0 });
  python.setStdout({ write: (bytes) => writeAll(Deno.stdout, bytes) });
  python.setStderr({ write: (bytes) => writeAll(Deno.stderr, bytes) });
  const processorSeconds = () => {
    const { user, system } = cpuUsage();
    return (user + system) / 1e6;
  };
  python.runPython("guest.run")(processorSeconds);
}

try {
  await (action === "snapshot" ? makeSnapshot() : runJob());
} catch (error) {
  console.error(String(error)); // Its last line is then Python's error, and not a frame of Pyodide.
  Deno.exit(error?.status ?? 1);
}
