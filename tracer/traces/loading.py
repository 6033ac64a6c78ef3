"""From a problem file, a data file or keyword arguments to a checked `Problem`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tracer import limits, methods
from tracer.engine.method import Method
from tracer.errors import TracerError
from tracer.files.dataset import Dataset, ReadOptions
from tracer.files.points import points_from
from tracer.files.settings import read_toml
from tracer.maths.grid import Vector
from tracer.maths.numbers import Number
from tracer.methods.pieces import metrics
from tracer.problems import keys
from tracer.problems.keys import Reader, Shape, one_of
from tracer.problems.problem import Problem

Settings = dict[str, Any]
DATA_KEYS = ("points", "distances", "data")
_SCALES = one_of(("minmax", "zscore", "whiten"), {"standard": "zscore", "z": "zscore", "whitening": "whiten"})


def _scale(value: Any, shape: Shape) -> str | Vector | None:
    if isinstance(value, str) and not value[:1].isdigit():
        return None if value.lower() == "none" else str(_SCALES(value, shape))
    return tuple(keys.positive(factor, shape) for factor in keys.vector(value, shape))


def _covariance(value: Any, shape: Shape) -> tuple[Vector, ...]:
    rows = tuple(keys.vector(row, shape) for row in keys.items(value, shape.features, "feature"))
    if rows != tuple(zip(*rows, strict=True)):
        raise TracerError("the matrix is not symmetric")
    return rows


def _weights(value: Any, shape: Shape) -> dict[str, Number]:
    if not isinstance(value, Mapping):
        raise TracerError(f"expected a weight for each table, such as {{d = 2, Pm = 1}}, not {keys.shown(value)}")
    return {str(table): keys.not_negative(weight, shape) for table, weight in value.items()}


def _names(value: Any, shape: Shape) -> tuple[str, ...]:
    return tuple(keys.printable(name, shape) for name in keys.items(value, shape.objects, "object"))


def _features(value: Any, shape: Shape) -> tuple[str, ...]:
    return tuple(keys.printable(name, shape) for name in keys.items(value, shape.features, "feature"))


def _column(value: Any) -> str | int:
    """A column's number, or else its heading."""
    heading = keys.spelled(value)
    return value if isinstance(value, int) else heading


LANGUAGE = one_of(("en", "ru", "zh"), {"english": "en", "russian": "ru", "chinese": "zh", "zh-cn": "zh", "cn": "zh"})
METHOD = one_of(methods.NAMES, methods.SPELLINGS)

_OF_POINTS: dict[str, Reader] = {
    "features": _features,
    "metric": one_of(metrics.NAMES, metrics.SPELLINGS),
    "p": keys.at_least(1, at_most=1000),
    "covariance": _covariance,
    "scale": _scale,
    "divisor": one_of(("n", "n-1")),
}
_COMMON: dict[str, Reader] = {
    **_OF_POINTS,
    "ties": one_of(("first", "last"), {"lowest": "first", "highest": "last"}),
    "rounding": one_of(("exact", "each-step"), {"none": "exact", "final": "exact"}),
    "digits": keys.whole(0, 12),
    "language": LANGUAGE,
    "title": keys.printable,
    "source": keys.printable,
    "note": keys.printable,
    "score": keys.positive,
    "weights": _weights,
}
READING: dict[str, Reader] = {
    "encoding": keys.text,
    "sheet": keys.text,
    "delimiter": keys.text,
    "decimal": one_of((".", ","), {"point": ".", "dot": ".", "comma": ","}),
    "header": keys.flag,
    "transpose": keys.flag,
    "matrix": keys.flag,
    "columns": lambda value, _: tuple(map(_column, keys.one_or_more(value))),
}


@contextmanager
def blaming(origin: str) -> Iterator[None]:
    """Put the file's name before a message that lacks it."""
    try:
        yield
    except TracerError as error:
        if not origin or str(error).startswith(origin):
            raise
        raise type(error)(f"{origin}: {error}") from None
    except OverflowError:
        raise TracerError(f"{origin or 'the problem'}: the numbers grow too large; rescale the data") from None


def read_settings(path: Path, overrides: Mapping[str, Any]) -> Settings:
    """A problem file's keys under the overrides; any other file is the data."""
    if path.suffix.lower() != ".toml" and ("method" in overrides or path.suffix.lower() in _TABLES):
        return {"data": str(path.absolute() if str(path) != "-" else path), **overrides}
    settings = read_toml(path, overrides.get("encoding") if "data" not in overrides else None)
    if any(key in overrides for key in DATA_KEYS):
        settings = {key: value for key, value in settings.items() if key not in DATA_KEYS}
    return {**settings, **overrides}


_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".dat")


def load(path: Path | None, overrides: Mapping[str, Any]) -> Problem:
    return build(dict(overrides) if path is None else read_settings(path, overrides), path)


def build(settings: Settings, path: Path | None = None, dataset: tuple[bool, Dataset] | None = None) -> Problem:
    """Check every key. `path` is the file that they came from; a `dataset` saves reading the data again."""
    origin = "" if path is None else "standard input" if str(path) == "-" else str(path)
    with blaming(origin):
        name, method = method_of(settings)
        is_matrix, data = dataset or read_dataset(settings, path)
        size, width = data.values.shape
        _check_data(settings, name, method, is_matrix, size)
        names = keys.read_keys(settings, {"names": _names}, Shape(size)).get("names", data.names)
        shape = Shape(size, width, names or ())
        if data.label_column is not None and labels_column(settings) is not None:
            settings = {**settings, _labels_key(settings): data.label_column}
        problem = Problem(
            method=name,
            options={**method.defaults, **keys.read_keys(settings, method.keys, shape)},
            data=data.values,
            is_matrix=is_matrix,
            names=names,
            origin=origin,
            inputs=tuple(file for file in (path, _data_path(settings, path)) if file is not None),
            data_file=data.source,
            left_out=data.left_out,
            **{"features": data.features, **keys.read_keys(settings, _COMMON, shape)},
        )
        _check_metric(problem, method)
        method.check(problem)
        _check_weights(problem, method)
        return problem


def method_of(settings: Settings) -> tuple[str, Method]:
    """The method, once it is sure that it has every key that it needs and none that it does not know."""
    shared = ("method", "names", "vary", *DATA_KEYS, *_COMMON, *READING)
    if "method" not in settings:
        keys.refuse_unknown(settings, {*shared, *(key for name in methods.NAMES for key in methods.find(name).keys)})
        raise TracerError(f"`method` is missing: choose from {', '.join(methods.NAMES)}")
    name = keys.read_keys(settings, {"method": METHOD}, Shape())["method"]
    method = methods.find(name)
    keys.refuse_unknown(settings, {*shared, *method.keys}, f" for {name}")
    if missing := [f"`{key}`" for key in method.keys if key not in method.defaults and key not in settings]:
        raise TracerError(f"{name} needs {', '.join(missing)}")
    return name, method


def _labels_key(settings: Settings) -> str:
    return "partition" if "partition" in settings else "labels"


def labels_column(settings: Settings) -> str | int | None:
    """The heading or the number of the data's column that holds the given classes, if they are given so."""
    column = settings.get(_labels_key(settings))
    return _column(column) if isinstance(column, str | int) else None


def _data_path(settings: Settings, path: Path | None) -> Path | None:
    if "data" not in settings:
        return None
    file = Path(keys.read_keys(settings, {"data": keys.text}, Shape())["data"])
    if path is None or str(file) == "-":
        return file
    return path if file == path.absolute() else path.parent / file


def read_dataset(settings: Settings, path: Path | None) -> tuple[bool, Dataset]:
    """The data, and whether it is a matrix of distances."""
    given = [key for key in DATA_KEYS if key in settings]
    if len(given) != 1:
        found = f", not {' and '.join(given)}" if given else ""
        raise TracerError(f"give the data as one of `points`, `distances` and `data`{found}")
    options = ReadOptions(**keys.read_keys(settings, READING, Shape()), labels=labels_column(settings))
    if "points" in settings:
        return False, points_from(settings["points"], options)
    from tracer.files.matrices import matrix_from, read_data

    file = _data_path(settings, path)
    if file is None:
        return True, matrix_from(settings["distances"])
    kind, dataset = read_data(file, options)
    return kind == "distances", dataset


def _check_data(settings: Settings, name: str, method: Method, is_matrix: bool, size: int) -> None:
    if is_matrix and not method.matrix:
        hint = "; if the file holds points, set `matrix` to false" * ("data" in settings)
        raise TracerError(f"{name} needs points, not a matrix of distances{hint}")
    for key in _OF_POINTS if is_matrix else ():
        if key in settings and keys.spelled(settings[key]).lower() != "euclidean":
            raise TracerError(f"`{key}` applies to points, and the data is a matrix of distances")
    if method.pairwise and size > limits.MATRIX_OBJECTS:
        raise TracerError(f"{name} takes at most {limits.MATRIX_OBJECTS:,} objects, and there are {size:,}")


def _check_metric(problem: Problem, method: Method) -> None:
    if not method.metric and problem.metric != "euclidean":
        raise TracerError(f"{problem.method} takes no `metric`")
    if (problem.p is None) == (problem.metric == "minkowski"):
        raise TracerError('`p` and `metric = "minkowski"` go together: give both or neither')
    if problem.covariance is not None and problem.metric != "mahalanobis":
        raise TracerError('`covariance` applies only to `metric = "mahalanobis"`')
    if (problem.metric == "mahalanobis" or problem.scale == "whiten") and problem.dimensions > _MOST_INVERTED:
        raise TracerError(f"an exact covariance matrix takes at most {_MOST_INVERTED} features")


_MOST_INVERTED = 40


def _check_weights(problem: Problem, method: Method) -> None:
    if problem.weights is not None:
        tables = {blank.table for blank in method.worksheet(problem, 4)}
        keys.refuse_unknown(problem.weights, tables, " in `weights`")
        if all(problem.weights.get(table) == 0 for table in tables):
            raise TracerError("`weights`: at least one table must count")
