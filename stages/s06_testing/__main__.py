"""Read your tests back as the rules of the game: `course demo 6`."""

from pathlib import Path

import pytest

_OPTIONS = [
    "--import-mode=importlib",
    "--disable-plugin-autoload",
    "--continue-on-collection-errors",
    "--capture=sys",
    "-pno:terminal",
    "-pno:cacheprovider",
]


class RuleBook:
    """Listens to pytest, and remembers whether every case of each test passed."""

    def __init__(self) -> None:
        """Start with no rules."""
        self.files: dict[str, dict[str, bool]] = {}

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        """Note a file that pytest could not load."""
        if report.failed:
            self._note(report.fspath, "the file loads", passed=False)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Note how one step of one test went."""
        name = report.nodeid.partition("[")[0].rpartition("::")[2]
        self._note(report.fspath, name.removeprefix("test_").replace("_", " "), report.passed)

    def _note(self, path: str, rule: str, passed: bool) -> None:
        rules = self.files.setdefault(Path(path).name, {})
        rules[rule] = rules.get(rule, True) and passed


def main() -> None:
    """Run the tests in this folder, and print each name as a sentence."""
    book = RuleBook()
    files = sorted(Path(__file__).parent.glob("test_*.py"))
    pytest.main([*_OPTIONS, *map(str, files)], plugins=[book])
    for file, rules in book.files.items():
        print(file)
        for rule, passed in rules.items():
            print(f"  {'ok' if passed else 'FAILS':<6}{rule.capitalize()}.")


if __name__ == "__main__":
    main()
