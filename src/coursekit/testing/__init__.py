"""The import paths that suites and installed environments use. They never move."""
