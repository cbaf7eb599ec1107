"""How often the comparisons are wrong, in seeded simulations of whole studies."""

import numpy as np
import pytest

from bp.study.evaluate import statistics
from bp.study.evaluate.comparisons import compare_scores, compare_speeds
from tests.study.simulation import costs, held_out

STUDIES = 200


@pytest.fixture(autouse=True)
def _no_bootstrap(monkeypatch):
    """The interval of the speed-up takes most of the time, and no verdict rests on it."""
    monkeypatch.setattr(statistics, "speed_up", lambda ours, theirs: None)


@pytest.mark.parametrize(("rules", "runs"), [(2, 20), (4, 100)])
def test_identical_rules_are_told_apart_in_at_most_one_study_of_twenty(rules, runs):
    random, claims = np.random.default_rng(3), []
    for difficulty in random.beta(0.5, 2, (STUDIES, 80)):
        speed = compare_speeds({str(rule): costs(random, runs) for rule in range(rules)})
        scores = compare_scores({str(rule): held_out(random, difficulty) for rule in range(rules)})
        claims.append(bool(speed.ranking.beaten or scores.beaten))
    assert np.mean(claims) <= 0.05


@pytest.mark.parametrize("erratic", [False, True])
def test_a_rule_that_takes_twice_the_epochs_is_found(erratic):
    random, found = np.random.default_rng(4), []
    for _ in range(STUDIES):
        rules = {"quick": costs(random, 100), "slow": costs(random, 100, scale=2)}
        if erratic:
            rules["erratic"] = costs(random, 100, scale=0.1, failures=0.45, spread=2)
        ranking = compare_speeds(rules).ranking
        found.append("quick" in ranking.beaten_by["slow"] and "slow" not in ranking.best)
    assert np.mean(found) >= 0.9


@pytest.mark.parametrize("erratic", [False, True])
def test_a_rule_that_makes_twice_the_mistakes_is_found(erratic):
    random, found = np.random.default_rng(5), []
    for difficulty in random.beta(1, 3, (STUDIES, 150)) / 2:
        rules = {"good": held_out(random, difficulty), "bad": held_out(random, 2 * difficulty)}
        if erratic:
            rules["erratic"] = held_out(random, difficulty, luck=1)
        found.append("bad" in compare_scores(rules).beaten)
    assert np.mean(found) >= 0.9


def test_no_entry_is_among_the_best_if_another_beats_it():
    random = np.random.default_rng(6)
    for _ in range(50):
        kinds = zip(random.lognormal(0, 1, 6), random.uniform(0, 0.5, 6), strict=True)
        rules = {str(kind): costs(random, 20, *kind, spread=random.random()) for kind in kinds}
        ranking = compare_speeds(rules).ranking
        assert ranking.best
        assert not set(ranking.best) & set(ranking.beaten)


def test_a_twin_ties():
    random = np.random.default_rng(7)
    quick = costs(random)
    comparison = compare_speeds(
        {"slow": costs(random, scale=10), "quick": quick, "twin": quick.copy()}
    )
    assert (comparison.ranking.best, comparison.runner_up) == (["quick", "twin"], "slow")
    assert comparison.wins["quick"]["twin"].value == 0.5
