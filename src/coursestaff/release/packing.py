"""Packs the students' tools out of sight, with the settings that install them from there."""

from importlib.util import find_spec
from pathlib import Path
from string import Template

import tomlkit

from coursekit.model.course import Course
from coursekit.model.files import read_text
from coursekit.model.manifest import TOOLS, fingerprint
from coursekit.model.zips import zipped
from coursekit.site.tools import tool_sources

_LOADER = Path(__file__).parent / "templates" / "loader.txt"
_STARTUP = "course_startup"
_FOR_STAFF = ("libcst", "markdown", "tomlkit")
_FOR_CHARTS = ("matplotlib",)


def packed_tools(course: Course) -> dict[str, bytes]:
    """Return a release's pyproject.toml, and its folder of tools, by path."""
    settings = tomlkit.parse(read_text(course.root / "pyproject.toml"))
    sources = {path.removeprefix("src/"): content for path, content in tool_sources(course)}
    if not sources:
        return {"pyproject.toml": settings.as_string().encode("utf-8")}
    archive = zipped(sorted(sources.items()))
    loader = Template(read_text(_LOADER)).substitute(digest=fingerprint(archive)[:8])
    texts = {f"{TOOLS}/{path.partition('/')[0]}/__init__.py": loader for path in sources}
    if "project" in settings:
        _leave_the_staff_out(settings)
        texts |= _startup_files()
        texts[f"{TOOLS}/project.toml"] = tomlkit.dumps({"project": settings.unwrap()["project"]})
    texts["pyproject.toml"] = settings.as_string()
    files = {path: text.encode("utf-8") for path, text in texts.items()}
    return files | {f"{TOOLS}/course_tools.zip": archive}


def _startup_files() -> dict[str, str]:
    """Return the module that runs as Python starts. Left unpacked, it loads none of the tools."""
    spec = find_spec(_STARTUP)
    assert spec is not None and spec.origin is not None
    return {
        f"{TOOLS}/{_STARTUP}.py": read_text(Path(spec.origin)),
        f"{TOOLS}/{_STARTUP}.pth": f"import {_STARTUP}\n",
    }


def _leave_the_staff_out(settings: tomlkit.TOMLDocument) -> None:
    """Keep what pip and uv need to install a student's tools, and no more."""
    project, tools = settings["project"], settings["tool"]
    required: list[str] = project.unwrap().get("dependencies", [])
    kept = [line for line in required if not line.startswith((*_FOR_STAFF, *_FOR_CHARTS))]
    project["dependencies"] = tomlkit.item(kept).multiline(True)
    project["optional-dependencies"] = {
        "docs": project.unwrap().get("optional-dependencies", {}).get("docs", []),
        "chart": [line for line in required if line.startswith(_FOR_CHARTS)],
    }
    for table in ("hatch", "importlinter", "mypy"):
        tools.pop(table, None)
    wheel = {"dev-mode-dirs": [TOOLS, "."], "only-include": [TOOLS], "sources": [TOOLS]}
    startup = {"force-include": {f"{TOOLS}/{_STARTUP}.pth": f"{_STARTUP}.pth"}}
    tools["hatch"] = {"build": {"targets": {"wheel": wheel | startup}}}
