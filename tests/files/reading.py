"""Reading a file that is known to hold points, or a matrix."""

from msgspec.structs import replace

from tracer.files.dataset import DEFAULTS
from tracer.files.matrices import read_data


def read_points(path, options=DEFAULTS):
    kind, dataset = read_data(path, options)
    assert kind == "points"
    return dataset


def read_matrix(path, options=DEFAULTS):
    return read_data(path, replace(options, matrix=True))[1]
