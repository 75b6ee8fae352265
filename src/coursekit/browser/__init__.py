"""The tools as the site runs them, in Pyodide."""
