import json
import statistics

import pytest

from casino.simulation import simulator, workers
from casino.simulation.tally import Tally


def simulate(casino, options):
    return json.loads(casino.run("simulate", "--json", *options.split()).stdout)


@pytest.mark.parametrize(
    ("options", "exact"),
    [
        ("--strategy basic", 0.333),
        ("--strategy stand", 15.975),
        ("--strategy dealer --rules classic", 8.361),
    ],
)
@pytest.mark.long
def test_a_short_run_agrees_with_the_exact_house_edge(casino, options, exact):
    found = simulate(casino, f"--rounds 60000 --jobs 1 --seed 1 --penetration 0 {options}")
    assert found["rounds"] == 60_000
    assert 0.3 < found["standard_error_percent"] < 0.55
    assert abs(found["house_edge_percent"] - exact) < 3 * found["standard_error_percent"]


def test_one_seed_gives_one_result_whatever_the_jobs(casino, monkeypatch):
    monkeypatch.setattr(simulator, "BATCH", 500)
    runs = [
        simulate(casino, f"--rounds 1234 --strategy hilo,stand {options}")["results"]
        for options in ("--seed 4 --jobs 1", "--seed 4 --jobs 2", "--seed 5 --jobs 1")
    ]
    edges = [[row["house_edge_percent"] for row in run] for run in runs]
    assert edges[0] == edges[1] != edges[2]
    assert [row["strategy"] for row in runs[0]] == ["hilo", "stand"]


def test_with_flat_bets_the_standard_error_is_that_of_the_mean():
    nets = [10, -10, -10, 15, 0, -20]
    tally = sum((Tally(1, 10, net, 100, net * net, 10 * net) for net in nets), Tally())
    assert tally.house_edge_percent == 25
    assert tally.standard_error_percent == pytest.approx(10 * statistics.stdev(nets) / 6**0.5)


def test_ctrl_c_keeps_the_batches_that_were_finished(casino, monkeypatch):
    def play(batch):
        if batch.number == 2:
            raise KeyboardInterrupt
        return [Tally(batch.rounds, 10, -1)]

    monkeypatch.setattr(workers, "play", play)
    [result] = simulate(casino, "--rounds 1000000000 --strategy basic,stand --jobs 1")["results"]
    assert result["rounds"] == 2 * simulator.BATCH
