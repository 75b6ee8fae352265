"""`simulate --chart`: the bankrolls, and the edges with their error bars."""

import tempfile
import warnings
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

from casino.errors import CasinoError
from casino.settings import Settings
from casino.simulation.batch import UNIT_DOLLARS
from casino.simulation.comparing import ranked
from casino.simulation.tally import StrategyResults
from coursekit.model.files import printable, replacing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("png", "svg", "pdf")
_DASHES = ("solid", "dashed", "dotted", "dashdot")
_LONGEST_NAME = 40
_STYLE: Any = {
    "text.parse_math": False,  # A name with two dollar signs is not a formula.
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "0.9",
}


def check(path: Path) -> None:
    """Refuse a chart that could not be written, before any round is played."""
    if _format(path) not in FORMATS:
        raise CasinoError(f"--chart: end the name {path} with .png, .svg or .pdf.")
    try:
        if path.is_dir():
            raise CasinoError(f"--chart: {path} is a folder. Give the name of a file.")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise _unwritable(path, error) from error
    try:
        import matplotlib.figure  # noqa: F401
    except ImportError as error:
        raise CasinoError(
            "--chart needs matplotlib. Run the command through `python start.py`."
        ) from error


def draw(runs: Sequence[StrategyResults], settings: Settings, path: Path) -> None:
    """Write the chart. It grows taller with the strategies, so that every name can be read."""
    import matplotlib.style
    from matplotlib.figure import Figure

    runs = ranked(runs)
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        heights = (4, 0.9 + 0.24 * len(runs))
        figure = Figure(figsize=(10, sum(heights) + 0.4), layout="constrained")
        figure.suptitle(f"{settings.rules.title()} rules, seed {settings.seed}")
        grid = figure.add_gridspec(2, 1, height_ratios=heights)
        _draw_bankrolls(figure.add_subfigure(grid[0]).subplots(), runs)
        _draw_edges(figure.add_subfigure(grid[1]).subplots(), runs)
        try:
            with replacing(path) as stream:
                figure.savefig(stream, format=_format(path), dpi=130)
        except OSError as error:
            raise _unwritable(path, error) from error


def _draw_bankrolls(axes: "Axes", runs: Sequence[StrategyResults]) -> None:
    for place, run in enumerate(runs):
        rounds = [0, *accumulate(block.rounds for block in run.blocks)]
        dollars = [0, *accumulate(block.net / 100 for block in run.blocks)]
        axes.plot(rounds, dollars, linewidth=1.3, zorder=3 - place / len(runs), **_line(place))
    axes.axhline(0, color="0.3", linewidth=0.8)
    axes.set(
        title="Bankrolls", xlabel="Rounds", ylabel=f"Dollars gained, at ${UNIT_DOLLARS} a unit"
    )
    axes.margins(x=0)
    axes.grid()
    for axis in (axes.xaxis, axes.yaxis):
        axis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
        axis.set_major_formatter("{x:,.0f}")


def _draw_edges(axes: "Axes", runs: Sequence[StrategyResults]) -> None:
    """Draw a row for each strategy. A sample of its line makes the row the key to the bankrolls."""
    figures, beside = [], axes.get_yaxis_transform()
    for place, run in enumerate(runs):
        edge, error = run.tally.house_edge_percent, run.tally.standard_error_percent
        line = _line(place)
        axes.errorbar(edge, place, xerr=2 * error, fmt="o", ms=4, capsize=3, color=line["color"])
        axes.plot([-0.07, -0.01], [place] * 2, transform=beside, clip_on=False, **line)
        figures.append(f"{edge:.2f} ± {2 * error:.2f}")
    axes.axvline(0, color="0.3", linewidth=0.8)
    axes.set_yticks(range(len(runs)), [_label(run.strategy) for run in runs])
    axes.set_ylim(len(runs) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0, pad=46)
    axes.set_title("House edge, with two standard errors on each side")
    axes.set_xlabel("Percent of the opening bet. Further left is better for the player.")
    axes.grid()
    right = axes.secondary_yaxis("right")
    right.set_ticks(range(len(runs)), figures)
    right.tick_params(length=0)


def _line(place: int) -> dict[str, Any]:
    return {"color": f"C{place % 10}", "linestyle": _DASHES[place // 10 % len(_DASHES)]}


def _label(name: str) -> str:
    """Shorten a name in the middle, since its end may be what tells it from another."""
    name, half = printable(name), _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"


def _format(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _unwritable(path: Path, error: OSError) -> CasinoError:
    return CasinoError(f"--chart: cannot write {path}: {error.strerror}. Choose another place.")
