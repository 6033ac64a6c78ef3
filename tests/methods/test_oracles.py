"""Seeded data without ties, against SciPy, scikit-learn and formulas written out in NumPy."""

import json

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.linalg import sqrtm
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist, pdist, squareform
from scipy.stats import multivariate_normal, zscore
from sklearn.cluster import KMeans

import tracer
from tests.methods.reading import Solved, classes, near
from tests.methods.reference import in_order

SCIPY_LINKAGES = ("single", "complete", "average", "weighted", "centroid", "median", "ward")
SCIPY_METRICS = ("euclidean", "sqeuclidean", "cityblock", "chebyshev", "minkowski", "mahalanobis", "cosine")


def cloud(size, width=3, seed=0):
    return np.random.RandomState(seed).normal(1, 3, (size, width)).round(6)


def result(**problem):
    return json.loads(tracer.solve(**problem).render("json", detail="summary"))["result"]


def assert_same_tree(merges, tree):
    lowest, expected = list(range(1, len(tree) + 2)), []
    for a, b, height, _ in tree:
        expected.append([*sorted((lowest[int(a)], lowest[int(b)])), height])
        lowest.append(expected[-1][0])
    assert [[merge["a"], merge["b"], merge["height"]] for merge in merges] == near(expected)


def scipy_keys(metric):
    """SciPy's keys, and ours. It estimates a covariance with n − 1."""
    power = {"p": 3.5} if metric == "minkowski" else {}
    return power, {"metric": metric, "divisor": "n-1", **power}


@pytest.mark.parametrize("linkage", SCIPY_LINKAGES)
@pytest.mark.parametrize("size", [7, 20, 150])
def test_linkages(linkage, size):
    points = cloud(size, seed=size)
    tree = hierarchy.linkage(points, linkage)
    assert_same_tree(result(method="hierarchical", points=points, linkage=linkage)["merges"], tree)
    assert_same_tree(
        result(method="hierarchical", distances=squareform(pdist(points)), linkage=linkage)["merges"], tree
    )


@pytest.mark.parametrize("metric", SCIPY_METRICS)
def test_rms_is_average_linkage_on_squares(metric):
    points, (theirs, ours) = cloud(15), scipy_keys(metric)
    tree = hierarchy.linkage(pdist(points, metric, **theirs) ** 2, "average")
    tree[:, 2] **= 0.5
    assert_same_tree(result(method="hierarchical", points=points, linkage="rms", **ours)["merges"], tree)


@pytest.mark.parametrize("metric", SCIPY_METRICS)
@pytest.mark.parametrize("linkage", SCIPY_LINKAGES[:4])
def test_linkages_under_each_metric(metric, linkage):
    points, (theirs, ours) = cloud(15), scipy_keys(metric)
    tree = hierarchy.linkage(pdist(points, metric, **theirs), linkage)
    assert_same_tree(result(method="hierarchical", points=points, linkage=linkage, **ours)["merges"], tree)


@pytest.mark.parametrize(("key", "value", "criterion"), [("k", 4, "maxclust"), ("threshold", 6, "distance")])
def test_cutting_the_tree(key, value, criterion):
    points = cloud(25)
    expected = hierarchy.fcluster(hierarchy.linkage(points, "average"), value, criterion).tolist()
    labels = result(method="hierarchical", points=points, linkage="average", **{key: value})["labels"]
    assert labels == in_order([expected.index(label) for label in expected])


@pytest.mark.parametrize("metric", SCIPY_METRICS)
@pytest.mark.parametrize("size", [6, 70])
def test_measures(metric, size):
    points, (theirs, ours) = cloud(size), scipy_keys(metric)
    expected = squareform(pdist(points, metric, **theirs))
    assert result(method="measures", points=points, **ours)["matrix"] == near(
        1 - expected if metric == "cosine" else expected
    )


@pytest.mark.parametrize(("ours", "theirs"), [("tanimoto", "jaccard"), ("common-features", "russellrao")])
def test_similarities_of_binary_features(ours, theirs):
    points = cloud(9, 6) > 1
    assert result(method="measures", points=points * 1, metric=ours)["matrix"] == near(
        1 - cdist(points, points, theirs)
    )


def test_mahalanobis_distance_to_the_mean():
    points = cloud(8)
    expected = cdist([points.mean(axis=0)], points, "mahalanobis", VI=np.linalg.inv(np.cov(points.T, ddof=0)))
    assert Solved(method="measures", points=points, metric="mahalanobis")[1, "to_mean"] == near(expected)


@pytest.mark.parametrize(("divisor", "ddof"), [("n", 0), ("n-1", 1)])
def test_scales(divisor, ddof):
    points = cloud(8)
    for scale, expected in (
        ([2, "1/4", 1], points * [2, 0.25, 1]),
        ("minmax", (points - points.min(axis=0)) / np.ptp(points, axis=0)),
        ("zscore", zscore(points, ddof=ddof)),
        ("whiten", points @ np.linalg.inv(sqrtm(np.cov(points.T, ddof=ddof)))),
    ):
        solved = Solved(method="measures", points=points, scale=scale, divisor=divisor)
        assert solved[0, "Y_scaled"] == near(expected)
        assert solved.matrix == near(squareform(pdist(expected)))


@pytest.mark.parametrize(("size", "k"), [(10, 2), (30, 4), (40, 5), (600, 7)])
def test_kmeans(size, k):
    points = cloud(size, seed=k)
    fitted = KMeans(k, init=points[:k], n_init=1, tol=0, algorithm="lloyd").fit(points)
    ours = result(method="kmeans", points=points, k=k)
    assert ours["labels"] == (fitted.labels_ + 1).tolist()
    assert ours["centers"] == near(fitted.cluster_centers_)
    assert ours["criterion"] == near(fitted.inertia_)
    assert ours["rounds"] == fitted.n_iter_


def test_isodata_without_splits_or_merges_is_kmeans():
    points = cloud(30)
    never = {"min_size": 0, "max_spread": 100, "min_distance": 0, "max_merges": 0}
    fitted = KMeans(3, init=points[:3], n_init=1, tol=0).fit(points)
    ours = result(method="isodata", points=points, k=3, start=[1, 2, 3], rounds=fitted.n_iter_, **never)
    assert ours["centers"] == near(fitted.cluster_centers_)


@pytest.mark.parametrize(("size", "threshold"), [(12, 4), (300, 1.5)])
def test_threshold_graph(size, threshold):
    points = cloud(size)
    count, expected = connected_components(squareform(pdist(points)) < threshold)
    assert 1 < count < size
    labels = result(method="threshold-graph", points=points, threshold=threshold)["labels"]
    assert classes(labels) == sorted(classes(expected + 1))


@pytest.mark.parametrize("size", [9, 60])
def test_criterion_in_each_form(size):
    points, labels = cloud(size), np.arange(size) % 3
    groups = [points[labels == j] for j in range(3)]
    sums = [len(rows) * rows.var(axis=0).sum() for rows in groups]
    general = sum(pdist(rows, "cityblock").sum() / len(rows) for rows in groups)
    solved = Solved(method="criterion", points=points, labels=labels, metric="manhattan")
    assert solved[1, "sums"] == near([sums])
    assert [solved.criterion, solved[1, "Je"][0][0], solved[1, "Je_by_pairs"][0][0]] == near([sum(sums)] * 3)
    assert solved[1, "variances"] == near([rows.var(axis=0) for rows in groups])
    assert solved[1, "pair_means"] == near([[2 * rows.var(axis=0).sum() for rows in groups]])
    assert solved[1, "J"] == near([[general]])
    matrix = squareform(pdist(points, "cityblock"))
    assert result(method="criterion", distances=matrix, labels=labels)["criterion"] == near(general)


@pytest.mark.parametrize("width", [1, 2, 4])
@pytest.mark.parametrize("priors", [[0.5, 0.5], [0.2, 0.3, 0.5]])
@pytest.mark.parametrize(("ddof", "scale"), [(0, None), (1, None), (0, "zscore"), (1, "whiten")])
def test_bayes_boundaries_are_differences_of_log_densities(width, priors, ddof, scale):
    points, labels, probes = cloud(21, width), np.arange(21) % len(priors), cloud(20, width, seed=1)
    solved = Solved(
        method="bayes", points=points, labels=labels, priors=priors, divisor=("n", "n-1")[ddof], scale=scale
    )
    points, g = np.array(solved[0, "Y_scaled"]) if scale else points, []
    for j, prior in enumerate(priors):
        mean, covariance = points[labels == j].mean(axis=0), np.atleast_2d(np.cov(points[labels == j].T, ddof=ddof))
        assert solved[j + 1, "mean"] == near([mean])
        assert solved[j + 1, "covariance"] == near(covariance)
        assert solved[j + 1, "determinant"] == near([[np.linalg.det(covariance)]])
        assert solved[j + 1, "inverse"] == near(np.linalg.inv(covariance))
        g.append(multivariate_normal(mean, covariance).logpdf(probes) + np.log(prior))
    table = solved.steps[len(priors) + 1, "boundary"]
    factors = {"1": np.ones(len(probes))} | {f"x{k}": column for k, column in enumerate(probes.T, 1)}
    terms = [np.prod([factors[name] for name in term.split("*")], axis=0) for term in table["columns"]]
    for pair, row in zip(table["rows"], table["values"], strict=True):
        i, j = map(int, pair.split("-"))
        assert np.dot(row, terms) == near(g[i - 1] - g[j - 1], 1e-7)
    if len(priors) == 2:
        A, b, c = (solved.boundary[key] for key in ("quadratic", "linear", "constant"))
        assert ((probes @ A) * probes).sum(axis=1) + probes @ b + c == near(g[0] - g[1], 1e-7)


@pytest.mark.parametrize(
    ("center", "widths", "priors", "kind"),
    [
        ((5, 0), (1, 1), None, "line"),
        ((5, 0), (2, 2), None, "ellipse"),
        ((5, 0), (1, 2), None, "parabola"),
        ((5, 0), (2, 0.5), None, "hyperbola"),
        ((0, 0), (2, 0.5), None, "lines"),
        ((0, 0), (1, 1), None, "everywhere"),
        ((0, 0), (2, 2), [0.1, 0.9], "nowhere"),
        ((0, 0), (2, 2), [0.2, 0.8], "point"),
    ],
)
def test_the_boundary_is_named(center, widths, priors, kind):
    cross = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
    points = np.vstack([cross, cross * widths + center])
    trace = tracer.solve(method="bayes", points=points, labels=[1] * 4 + [2] * 4, priors=priors)
    assert trace.result.facts["boundaries"][0]["kind"] == kind
