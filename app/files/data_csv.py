"""A data set as a CSV file that reads back exactly as it was."""

import numpy as np

from algorithm.dataset import Dataset
from app.errors import InputError
from app.files.spreadsheet import csv_file, exact
from app.files.tables.options import Options
from app.files.tables.reading import Source


def data_csv(data: Dataset) -> bytes:
    """A plain table if that is read rightly. If not, its corner says how to read it."""
    header = ["name", *data.columns] if data.kind == "points" else ["", *data.labels]
    corner = "name (as written" if data.kind == "points" else "distances (as written"
    corner += f"; groups from column {len(header) + 1})" if data.groups else ")"
    header += [group.name for group in data.groups]
    body = zip(data.labels, data.values.tolist(), *(g.values for g in data.groups), strict=True)
    rows = [[label, *map(exact, values), *groups] for label, values, *groups in body]
    plain = csv_file([header, *rows])
    return plain if _reads_as(plain, data) else csv_file([[corner, *header[1:]], *rows])


def _reads_as(content: bytes, data: Dataset) -> bool:
    try:
        read = Source.read("", content, Options()).reading.data
    except InputError:
        return False
    fields = ("kind", "labels", "columns", "groups")
    same_names = all(getattr(read, name) == getattr(data, name) for name in fields)
    return same_names and np.array_equal(read.values, data.values)
