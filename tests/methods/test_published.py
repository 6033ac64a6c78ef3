"""The worked examples against what their sources print; each problem file names its source.

FINAL and MERGES come from a separate implementation of the rules, to six decimals.
"""

from math import sqrt

import numpy as np
import pytest

from tests.methods.reading import Solved, classes, near

FINAL = {
    "farthest-twelve": {"marks": [-1, 1, 1, 1, 3, 3, 3, 2, 2, -2, -3, -4], "thresholds": [3, 3, 3]},
    "isodata-all-branches": {
        "labels": [3, 3, 2, 2, 2, 1, 1, 1, 1, 3],
        "centers": [[8.75, 9.25], [4.666667, 4.333333], [4.333333, 10.333333]],
    },
    "isodata-tou-gonzalez": {"labels": [2, 2, 2, 1, 1, 1, 1, 1], "centers": [[4.8, 3.8], [1, 1]]},
    "kmeans-decimal-tie": {
        "marks": [1, -2, 3, 3, 1, 3, 1, 1],
        "centers": [[0.15, 0.225], [0.3, 0], [0.633333, 0.533333]],
        "rounds": 3,
    },
    "kmeans-empty-class": {"marks": [3, 2, 3, 2, 2, 2, 2], "centers": [[3.5, 4], [7.4, 6.2], [1, 2.5]], "rounds": 3},
    "kmeans-from-partition": {"marks": [1, 1, 1, 2, 2, 2], "centers": [[0.666667, 3.666667], [5, 1]], "rounds": 2},
    "kmeans-han-kamber": {
        "marks": [1, 3, 2, 1, 2, 2, 3, 1],
        "centers": [[3.666667, 9], [7, 4.333333], [1.5, 3.5]],
        "rounds": 4,
    },
    "kmeans-medicines": {"marks": [1, 1, 2, 2], "centers": [[1.5, 1], [4.5, 3.5]], "rounds": 3},
    "kmeans-six-objects": {"marks": [2, 2, 3, 3, 1, 1], "centers": [[7, 7], [2, 6], [8.5, 2]], "rounds": 3},
    "kmeans-tou-gonzalez": {
        "marks": [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2],
        "centers": [[1.25, 1.125], [7.666667, 7.333333]],
        "rounds": 3,
    },
    "kmeans-watermelon": {
        "marks": [3, 3, 1, 3, 1, 2, 1, 2, 1, 2, 2, 2, 1, 1, 2, 1, 1, 2, 2, 2, 1, 3, 3, 3, 3, 3, 3, 3, 3, 3],
        "centers": [[0.632556, 0.161667], [0.334556, 0.214111], [0.6005, 0.404917]],
        "rounds": 5,
    },
    "kmeans-wrong-answer": {
        "marks": [1, 1, 1, 3, 3, 2, 2, 2],
        "centers": [[3.666667], [18.333333], [8.5]],
        "rounds": 4,
    },
    "maximin-six-objects": {"marks": [-1, 1, 2, -2, 3, -3], "thresholds": [5, 4]},
    "maximin-tou-gonzalez": {"marks": [-1, 2, 1, 1, 3, -2, -3, 3, 3, 3], "thresholds": [4.472136, 4.472136]},
    "maximin-twelve-first-pair": {"marks": [-1, 1, 1, 1, 3, 3, 3, 2, 2, -2, -3, 1], "thresholds": [3, 3]},
    "maximin-twelve-mean": {
        "marks": [-1, 1, 5, -5, 6, 3, 6, -6, 6, -2, -3, -4],
        "thresholds": [3, 2.414214, 1.957107, 1.80855, 1.761891],
    },
    "threshold-seven": {"marks": [-1, 1, 1, -2, 2, -3, 3]},
}
MERGES = {
    "hierarchical-italian-cities": [(3, 6, 138), (4, 5, 219), (1, 4, 255), (1, 2, 268), (1, 3, 295)],
    "hierarchical-li-hang": [(3, 5, 1), (1, 3, 2), (2, 4, 4), (1, 2, 5)],
    "hierarchical-nine-points": [
        (1, 9, 1.414214),
        (2, 4, 1.414214),
        (2, 3, 2),
        (1, 8, 2.236068),
        (5, 6, 2.236068),
        (1, 7, 4),
        (2, 5, 5.09902),
        (1, 2, 6.082763),
    ],
    "hierarchical-six-samples": [(1, 2, 3), (5, 6, 4), (1, 4, 5)],
    "hierarchical-tan": [(3, 6, 0.11), (2, 5, 0.14), (3, 4, 0.185), (2, 3, 0.26), (1, 2, 0.28)],
    "hierarchical-upgma": [(1, 2, 17), (1, 5, 22), (3, 4, 28), (1, 3, 33)],
}


@pytest.mark.parametrize("name", FINAL)
def test_final_values(name):
    solved = Solved(name)
    for key, expected in FINAL[name].items():
        assert getattr(solved, key) == (near(expected, 1e-6) if key in ("centers", "thresholds") else expected)
    if "marks" in FINAL[name]:
        assert solved.labels == [abs(mark) for mark in solved.marks]
    if name.startswith("kmeans"):
        assert solved.stop == "converged"


@pytest.mark.parametrize("name", MERGES)
def test_merges(name):
    solved = Solved(name)
    assert [[merge["a"], merge["b"], merge["height"]] for merge in solved.merges] == near(MERGES[name], 1e-6)
    assert set(solved.labels) == set(range(1, len(solved.labels) - len(MERGES[name]) + 1))


def test_maximin_six_objects():
    solved = Solved("maximin-six-objects")
    assert solved[1, "d"] == [[None, 2, 9, 10, 4, 6]]
    assert solved[2, "d"] == [[None, 2, 9, None, 4, 6], [None, 12, 1, None, 6, 8]]
    assert solved[3, "d"] == [[None, 2, 9, None, 4, None], [None, 12, 1, None, 6, None], [None, 8, 7, None, 2, None]]


def test_maximin_tou_gonzalez():
    solved = Solved("maximin-tou-gonzalez")
    assert [solved.marks.index(-j) + 1 for j in (1, 2, 3)] == [1, 6, 7]
    assert solved.thresholds == near([sqrt(80) / 2] * 2)
    assert classes(solved.labels) == [[1, 3, 4], [2, 6], [5, 7, 8, 9, 10]]


def test_maximin_twelve():
    solved = Solved("maximin-twelve-mean")
    assert solved[1, "d"][0][1:] == near([1, 2, 2.24, 5.83, 5, 4.47, 5.39, 5.1, 6, 4.24, 3], 0.005)
    assert solved[2, "d"][1][1:6] == near([6.08, 6.32, 5.39, 3.16, 3.61], 0.005)
    least = {number: distance for distance, number, _ in solved[2, "dmin"]}
    assert [least[number] for number in range(2, 7)] == near([1, 2, 2.24, 3.16, 3.61], 0.005)
    assert [4, 8] in [choice["tied"] for choice in solved.decisions("farthest")]


def test_kmeans_six_objects():
    solved = Solved("kmeans-six-objects")
    assert solved[1, "d"] == [[None] * 3 + row for row in ([10, 4, 6], [12, 6, 8], [1, 5, 7])]
    assert solved[1, "Pm"] == [[-1, -2, -3, 3, 1, 1]]
    assert solved[1, "N"] == [[17 / 3, 20 / 3], [1, 6], [8.5, 2]]
    assert solved[1, "Pm_turned"] == [[1, -2, 3, 3, 1, 1]]
    assert solved[1, "Pm_zeroed"] == [[0, -2, 0, 0, 0, 0]]
    assert solved[2, "d"] == [[10 / 3, None, 7, 8, 2, 8 / 3], [2, None, 11, 12, 6, 8], [9.5, None, 0.5, 0.5, 5.5, 7.5]]
    assert solved[2, "Pm"] == [[2, -2, 3, 3, 1, 1]]
    assert solved[3, "d"] == [[5, 7, 6, 7, 1, 1], [1, 1, 10, 11, 5, 7], [9.5, 11.5, 0.5, 0.5, 5.5, 7.5]]
    assert solved[3, "Pm"] == [[2, 2, 3, 3, 1, 1]]
    assert solved[2, "N"] == solved[3, "N"] == [[7, 7], [2, 6], [8.5, 2]]


def passes(solved):
    return [classes(solved[round, "Pm"][0]) for round in range(1, solved.rounds + 1)]


def test_kmeans_from_partition():
    solved = Solved("kmeans-from-partition")
    assert solved[0, "N"] == near([[2.667, 3], [3, 1.667]], 0.0005)
    assert classes(solved.labels) == [[1, 2, 3], [4, 5, 6]]
    assert solved.centers == near([[0.6667, 3.6667], [5, 1]], 0.00005)


def test_kmeans_han_kamber():
    solved = Solved("kmeans-han-kamber")
    squares = np.array(solved[1, "d"], dtype=float).T[[1, 2, 4, 5, 7]] ** 2
    assert squares == near([[25, 18, 10], [72, 25, 53], [50, 13, 45], [52, 17, 29], [5, 2, 58]])
    assert passes(solved)[0] == [[1], [3, 4, 5, 6, 8], [2, 7]]
    assert solved[1, "N"] == [[2, 10], [6, 6], [1.5, 3.5]]
    assert passes(solved)[-1] == [[1, 4, 8], [3, 5, 6], [2, 7]]


def test_kmeans_medicines():
    solved = Solved("kmeans-medicines", marks=False)  # the source prints every column
    assert solved[1, "d"] == near([[0, 1, 3.61, 5], [1, 0, 2.83, 4.24]], 0.005)
    assert solved[2, "d"] == near([[0, 1, 3.61, 5], [3.14, 2.36, 0.47, 1.89]], 0.005)
    assert solved[3, "d"] == near([[0.5, 0.5, 3.2, 4.61], [4.3, 3.54, 0.71, 0.71]], 0.005)
    assert passes(solved) == [[[1], [2, 3, 4]], [[1, 2], [3, 4]], [[1, 2], [3, 4]]]
    assert [solved[1, "N"], solved[2, "N"]] == [[[1, 1], [11 / 3, 8 / 3]], [[1.5, 1], [4.5, 3.5]]]


def test_kmeans_tou_gonzalez():
    final = [[*range(1, 9)], [*range(9, 21)]]
    assert passes(Solved("kmeans-tou-gonzalez")) == [[[1, 3], [2, *range(4, 21)]], final, final]


def test_kmeans_watermelon():
    solved = Solved("kmeans-watermelon")
    assert [row[0] for row in solved[1, "d"]] == near([0.369, 0.506, 0.22], 0.0005)
    assert passes(solved)[0] == [
        [3, 5, 6, 7, 8, 9, 10, 13, 14, 17, 18, 19, 20, 23],
        [11, 12, 16],
        [1, 2, 4, 15, 21, 22, 24, 25, 26, 27, 28, 29, 30],
    ]
    assert solved[1, "N"] == near([[0.493, 0.207], [0.394, 0.066], [0.602, 0.396]], 0.0005)


def test_kmeans_wrong_answer_is_corrected():
    solved = Solved("kmeans-wrong-answer")
    assert solved[0, "N"] == near([[9.3], [11.3], [10.5]], 0.05)
    # The source puts 15, 18 and 22 with the centre 10.5, though 11.3 is nearer, and moves the empty class to 0.
    assert solved[1, "Pm"] == [[1, 1, 1, 1, 1, 2, 2, 2]]
    assert solved[1, "N"] == near([[5.6], [18.3], [10.5]], 0.05)


def test_isodata_tou_gonzalez():
    solved = Solved("isodata-tou-gonzalez")
    assert max(solved[1, "sigma"][0]) == near(1.9961, 0.00005)  # the source cuts it to 1.99
    assert classes(solved[2, "Pm"][0]) == classes(solved.labels) == [[4, 5, 6, 7, 8], [1, 2, 3]]
    assert (2, "D") in solved.steps
    assert solved[2, "N_next"] == solved[2, "N"]


def test_isodata_takes_every_branch():
    solved = Solved("isodata-all-branches")
    assert {"discard", "merge", "split"} <= {each["name"] for each in solved.data["decisions"] if each["outcome"]}


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("italian-cities", [{1: 877, 2: 295, 4: 754, 5: 564}, {1: 255, 2: 268, 3: 564}, {2: 268, 3: 564}]),
        ("li-hang", [{1: 2, 2: 5, 4: 5}, {2: 5, 4: 5}]),
        ("upgma", [{3: 25.5, 4: 32.5, 5: 22}, {3: 30, 4: 36}]),
        # The book prints 0.28 for the first, and 0.2889, from longer distances, for the mean of 0.24 and 0.34.
        ("tan", [{}, {1: 0.29}, {1: (0.22 + 0.37 + 0.23) / 3, 2: 0.26}]),
    ],
)
def test_distances_of_each_merged_class(name, rows):
    solved = Solved(f"hierarchical-{name}")
    for round, expected in enumerate(rows, 1):
        step = solved.steps[round, "new_row"]
        row = dict(zip(map(int, step["columns"]), step["values"][0], strict=True))
        assert {other: row[other] for other in expected} == pytest.approx(expected)


def test_hierarchical_six_samples():
    solved = Solved("hierarchical-six-samples")
    assert [[x for i, row in enumerate(solved[round, "D"], 1) for x in row[i:]] for round in (1, 2, 3, 4)] == [
        [3, 15, 6, 11, 21, 6, 5, 8, 14, 13, 6, 8, 7, 11, 4],
        [6, 5, 8, 14, 13, 6, 8, 7, 11, 4],
        [6, 5, 8, 13, 6, 7],
        [6, 7, 6],
    ]
    assert classes(solved.labels) == [[1, 2, 4], [3], [5, 6]]


def test_hierarchical_nine_points_has_three_ties():
    assert sum(len(choice["tied"]) > 1 for choice in Solved("hierarchical-nine-points").decisions("nearest")) == 3


def test_measures():
    cosine = Solved("measures-cosine").matrix[0][1]
    assert cosine == near(0.315, 0.0005)
    assert cosine == near(5 / (6.481 * 2.449), 0.0001)
    mahalanobis = Solved("measures-mahalanobis")
    assert mahalanobis[1, "D_squared"][0] == [0, 5, 4]
    assert mahalanobis.matrix[0] == near([0, sqrt(5), 2])
    assert Solved("measures-tanimoto").matrix[0][1] == 0.4


def test_criterion_six_points():
    solved = Solved("criterion-six-points")
    assert solved.centers == near([[2.67, 4.67], [2, 1.83]], 0.005)
    assert solved.criterion == solved[1, "Je_by_pairs"][0][0] == 14.5


def test_bayes_duda_hart_stork():
    boundary = Solved("bayes-duda-hart-stork").boundary
    assert boundary["quadratic"] == [[-0.75, 0], [0, 0]]
    assert boundary["linear"] == [4.5, 4]
    assert boundary["constant"] == near(-14.056853, 1e-6)
    solved_for_x2 = np.array([boundary["constant"], boundary["linear"][0], boundary["quadratic"][0][0]]) / -4
    assert solved_for_x2 == near([3.514, -1.125, 0.1875], 0.0005)


def test_bayes_nine_points():
    solved = Solved("bayes-nine-points")
    assert solved[3, "boundary"] == near([[-2.009301, 0.53045, -0.047216, 8.89763, -0.087204, -8.613675]], 1e-6)
    assert solved.boundary["quadratic"] == near([[-2.009301, 0.265225], [0.265225, -0.047216]], 1e-6)
