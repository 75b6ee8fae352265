"""The sandbox for every system: Pyodide, in a Deno that is allowed nothing."""
