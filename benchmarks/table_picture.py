"""Make docs/images/table.svg by playing the real table: `python benchmarks/table_picture.py`."""

import asyncio
import os
import re
from pathlib import Path

from casino.session import engine
from casino.settings import Settings
from casino.storage.file_saver import FileSaver

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "images" / "table.svg"
SIZE = (100, 34)
# With this seed the player wins a round, splits a pair in the next, and asks the coach.
SEED = 4552
KEYS = ("enter", "enter", "s", "up", "enter", "p", "s", "question_mark")


def self_contained(svg: str) -> str:
    """Use the reader's own fonts, in place of one that would be fetched from another host."""
    svg = re.sub(r"@font-face \{.*?\}\s*|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code", '"DejaVu Sans Mono", Menlo, Consolas')
    # Without this, hairlines show between the cells.
    svg = svg.replace("<svg ", '<svg shape-rendering="crispEdges" ', 1)
    return "\n".join(line.rstrip() for line in svg.splitlines()) + "\n"


async def photograph() -> str:
    from casino.terminal.app import TableApp

    settings = Settings(seed=SEED, bots=2, coach=True)
    app = TableApp(settings, FileSaver(None, None, 0), speed="none")
    async with app.run_test(size=SIZE) as pilot:
        for key in KEYS:
            await pilot.press(key)
            await pilot.pause()
        return app.export_screenshot()


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    engine.load(mine=False)
    PICTURE.write_text(self_contained(asyncio.run(photograph())), encoding="utf-8", newline="\n")
    print(f"Wrote {PICTURE}")
