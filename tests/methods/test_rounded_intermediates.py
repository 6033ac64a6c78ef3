"""Values that no table asks for may be rounded on the way: the work is then still right."""

import numpy as np
import pytest

import tracer

POINTS = np.array([[1, 20], [9, 3], [4, 4], [30, 7], [2, 11], [17, 15]])


def mistakes(table, round, values, **keys):
    paper = {"steps": [{"round": round, "table": table, "values": np.round(values, 2).tolist()}]}
    key = tracer.solve(points=POINTS, **keys)
    exact = next(step for step in key if (step.round, step.table) == (round, table)).grid.approx
    assert np.abs(exact - values).max() > 0.02, "the rounding must show"
    return [mistake for mistake in tracer.check(key, paper, only=table).mistakes if mistake["row"]]


def test_mahalanobis_from_a_rounded_inverse():
    inverse = np.linalg.inv(np.cov(POINTS.T, bias=True)).round(2)
    deltas = POINTS[:, None] - POINTS
    distances = np.sqrt(np.einsum("ijk,kl,ijl->ij", deltas, inverse, deltas))
    assert mistakes("D", 1, distances, method="measures", metric="mahalanobis") == []


@pytest.mark.parametrize("origin", [0, POINTS.mean(axis=0)])
def test_whitening_by_a_rounded_matrix(origin):
    values, vectors = np.linalg.eigh(np.cov(POINTS.T, bias=True))
    matrix = (vectors / np.sqrt(values) @ vectors.T).round(2)
    assert mistakes("Y_scaled", 0, (POINTS - origin) @ matrix, method="measures", scale="whiten") == []


def test_centroid_linkage_from_a_rounded_centre():

    points = POINTS + np.array([[0, 0], [1, 0], [0, 1], [0, 0], [1, 0], [0, 0]])
    key = tracer.solve(method="hierarchical", linkage="centroid", metric="sqeuclidean", points=points)
    row = next(step for step in key if (step.round, step.table) == (2, "new_row"))
    members, others = row.rows.members(0) - 1, np.array(row.columns.items) - 1
    assert len(members) == 3
    by_hand = ((points[others] - points[members].mean(axis=0).round(2)) ** 2).sum(axis=1)
    assert np.abs(by_hand - row.grid.approx).max() > 0.02
    paper = {"steps": [{"round": 2, "table": "new_row", "values": [by_hand.round(2).tolist()]}]}
    assert [mistake for mistake in tracer.check(key, paper, only="new_row").mistakes if mistake["row"]] == []
