"""On large data K-means measures again only where the answer may have changed; the answers must be the same."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

import tracer
from tracer.maths.decisions import least_rows


def blobs(count):
    rng = np.random.default_rng(count)
    return (rng.uniform(-20, 20, (5, 2))[rng.integers(5, size=count)] + rng.normal(0, 4, (count, 2))).round(4)


def test_scikit_learn_agrees():
    points = blobs(20_000)
    theirs = KMeans(7, init=points[:7], n_init=1, tol=0, max_iter=9999).fit(points)
    ours = tracer.solve(method="kmeans", points=points, k=7).result
    assert ours.rounds == theirs.n_iter_ > 20
    assert (ours.labels == theirs.labels_ + 1).all()


@pytest.mark.parametrize(("metric", "theirs"), [("manhattan", "cityblock"), ("chebyshev",) * 2, ("mahalanobis",) * 2])
def test_every_round_takes_the_nearest_centre(metric, theirs):
    points = blobs(5000)
    for step in tracer.solve(method="kmeans", points=points, k=6, metric=metric, marks=False):
        if step.table == "N":
            distances = cdist(
                step.grid.approx,
                points,
                theirs,
                **({"VI": np.linalg.inv(np.cov(points.T))} if metric == "mahalanobis" else {}),
            )
        elif step.table == "Pm" and step.round:
            taken = distances[step.grid.ints()[0] - 1, np.arange(len(points))]
            assert (taken <= distances.min(axis=0) + 1e-12).all()


@pytest.mark.parametrize("ties", ["first", "last"])
def test_ties_on_a_lattice_go_as_in_a_full_search(ties):
    points = [(i, j) for i in range(70) for j in range(70)]
    trace = tracer.solve(method="kmeans", points=points, k=4, marks=False, ties=ties, rounds=25)
    rounds = [round for round in trace.rounds() if round.number]
    assert len(rounds) > 10
    for round in rounds:
        assert (round["Pm"].grid.ints()[0] == least_rows(round["d"].grid, ties == "last")).all()
