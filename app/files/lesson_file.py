"""Lesson files: JSON with a format version, as docs/saving.md describes."""

import base64
import io
import json
import math
import re
import zlib
from collections.abc import Collection, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from algorithm.arrays import Floats
from algorithm.dataset import Dataset, Group, Preparation
from algorithm.leaf_order import MOST_FOR_OPTIMAL, ORDERS
from algorithm.measurements import Metric
from algorithm.methods import METHODS
from algorithm.metrics import METRICS
from algorithm.scales import SCALES
from app.errors import InputError
from app.examples import EXAMPLES, in_current_language
from app.language import _
from app.lesson.beats import Z_SCORES, Beat, Beats
from app.lesson.lesson import Cut, Lesson, TieChoice
from app.lesson.numbers import MOST_DECIMALS
from app.lesson.topics import TOPICS
from app.limits import check_memory, check_size

SUFFIX = ".dendrostep"
FORMAT = "dendrostep-lesson"
VERSION = 2

# More values than this are packed. As text they would be slow, and could outgrow any limit.
_MOST_AS_TEXT = 100_000
_DOUBLES = np.dtype("<f8")
_JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{ *["\r\n]')
_PACKED_ROW = re.compile(rb', ("eA[^"]{200,}+(?<!\\)")')

T = TypeVar("T")


def is_lesson(path: Path, content: bytes) -> bool:
    return path.suffix.lower() in (SUFFIX, ".json") or bool(_JSON_OBJECT.match(content[:200]))


def encoded(lesson: Lesson) -> bytes:
    data = lesson.data
    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": lesson.title,
        "example": lesson.example,
        "method": lesson.method,
        "metric": asdict(lesson.metric),
        "scale": lesson.scale,
        "decimals": lesson.decimals,
        "ties": [tie._asdict() for tie in lesson.ties],
        "position": lesson.beat._asdict(),
        "cut": lesson.cut and lesson.cut._asdict(),
        "order": lesson.order,
        "sideways": lesson.sideways,
        "compared": lesson.compared,
        "axes": lesson.axes,
        "group": lesson.group,
        "turn": lesson.turn,
        "topic": lesson.topic,
        "rival": lesson.rival,
        "data": {
            "kind": data.kind,
            "labels": data.labels,
            "columns": data.columns,
            "groups": [asdict(group) for group in data.groups],
            "preparation": asdict(data.preparation),
            "values": [],
        },
    }
    lines = (f" {json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in document.items())
    # The values come last, and are written row by row so that other threads get their turn.
    output = io.BytesIO()
    output.write(("{\n" + ",\n".join(lines)).removesuffix("]}").encode(errors="replace"))
    output.writelines(b", " * bool(item) + row for item, row in enumerate(_stored_rows(data)))
    output.write(b"]}\n}\n")
    return output.getvalue()


def _stored_rows(data: Dataset) -> Iterator[bytes]:
    for item, whole in enumerate(data.values):
        row = whole if data.kind == "points" else whole[:item]
        if data.values.size > _MOST_AS_TEXT and len(row) > 8:
            yield b'"%s"' % base64.b64encode(zlib.compress(row.astype(_DOUBLES).tobytes(), 1))
        else:
            yield json.dumps(row.tolist()).encode()


def _row(stored: object, length: int) -> Floats:
    if isinstance(stored, str):
        unpacked = zlib.decompressobj().decompress(base64.b64decode(stored), 8 * length + 8)
        row = np.frombuffer(unpacked, _DOUBLES)
    else:
        _require(set(map(type, _of(stored, list))) <= {int, float}, "values")
        row = np.array(stored, dtype=float)
    _require(len(row) == length and np.isfinite(row).all(), "values")
    return row


def _parsed(content: bytes) -> Any:
    """As `json.loads`, but a packed row at a time, so that other threads get their turn."""
    rows: list[str] = []

    def set_aside(found: re.Match[bytes]) -> bytes:
        rows.append(json.loads(found[1]))
        return b', {"packed row": %d}' % (len(rows) - 1)

    def put_back(stored: dict[str, Any]) -> object:
        return rows[stored["packed row"]] if "packed row" in stored else stored

    return json.loads(_PACKED_ROW.sub(set_aside, content), object_hook=put_back)


def read_lesson(content: bytes) -> Lesson:
    try:
        document = _parsed(content)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise InputError(_("This JSON file is not a Dendrostep lesson."))
        if _of(document["version"], int) > VERSION:
            message = _(
                "This lesson was saved by a newer Dendrostep (format {found}; this one reads up "
                "to {known}). Update Dendrostep to open it."
            )
            raise InputError(message.format(found=document["version"], known=VERSION))
        return in_current_language(_lesson(_migrated(document)))
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error) as error:
        message = _("This lesson file is damaged, and cannot be opened ({detail}).")
        raise InputError(message.format(detail=str(error)[:120])) from None


def _migrated(document: dict[str, Any]) -> dict[str, Any]:
    """With the keys that later versions added, at the values that change nothing."""
    if document["version"] < 2:
        document["data"]["preparation"] = json.loads(json.dumps(asdict(Preparation())))
        document |= {"topic": Lesson.topic, "rival": Lesson.rival}
    return document


def _of(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(f"{value!r}")
    if isinstance(value, str):
        # JSON can hold half of a surrogate pair, which could never be saved again.
        value.encode()
    return value


def _among(value: T, allowed: Collection[object]) -> T:
    if isinstance(value, bool | float) or value not in allowed:
        raise ValueError(f"{value!r}")
    return value


def _require(holds: object, name: str) -> None:
    if not holds:
        raise ValueError(name)


def _texts(values: object) -> tuple[str, ...]:
    return tuple(_of(value, str) for value in _of(values, list))


def _preparation(stored: dict[str, Any]) -> Preparation:
    similarity = None if stored["similarity"] is None else stored["similarity"] + 0.0
    _require(math.isfinite(similarity or 0), "similarity")
    flags = (_of(stored[key], bool) for key in ("squared", "transposed", "diagonal_ignored"))
    squared, transposed, diagonal_ignored = flags
    left_out = _texts(stored["incomplete"]), _texts(stored["totals"])
    return Preparation(similarity, squared, transposed, diagonal_ignored, *left_out)


def _dataset(stored: dict[str, Any]) -> Dataset:
    kind = _among(stored["kind"], ("points", "distances"))
    labels, columns, rows = _texts(stored["labels"]), _texts(stored["columns"]), stored["values"]
    check_size(len(labels), len(columns))
    _require(len(rows) == len(labels) == len(set(labels)) >= 2, "labels")
    _require(bool(columns) == (kind == "points"), "columns")
    check_memory(8 * len(labels) * len(columns or labels))
    values = np.zeros((len(labels), len(columns or labels)))
    for item, row in enumerate(rows):
        if columns:
            values[item] = _row(row, len(columns))
        else:
            values[item, :item] = values[:item, item] = _row(row, item)
    _require(columns or values.min() >= 0, "values")
    groups = tuple(Group(_of(g["name"], str), _texts(g["values"])) for g in stored["groups"])
    _require(all(len(group.values) == len(labels) for group in groups), "groups")
    return Dataset(labels, values, kind, columns, groups, _preparation(stored["preparation"]))


def _lesson(document: dict[str, Any]) -> Lesson:
    data = _dataset(document["data"])
    items, metric, axes = len(data), Metric(**document["metric"]), document["axes"]
    _require(metric.name in METRICS and 0 < metric.p + 0.0 < math.inf, "metric")
    _of(metric.standardize, bool)
    beat, beats = Beat(**document["position"]), Beats(items)
    known = Z_SCORES if metric.standardize and beat == Z_SCORES else beats[beats.index(beat)]
    _require(known == beat, "position")
    cut = None if document["cut"] is None else Cut(**document["cut"])
    _require(
        not cut
        or (_among(cut.clusters, range(items + 1)) >= 0 and 0 <= cut.height + 0.0 < math.inf),
        "cut",
    )
    compared = tuple(_among(method, METHODS) for method in document["compared"])
    _require(len(compared) == len(set(compared)) == 4, "compared")
    _require(not axes or len(axes) == 2, "axes")
    around, over = document["turn"]
    _require(abs(around) <= 180 and 0 <= over <= 90, "turn")
    example = _among(document["example"], ["", *EXAMPLES])
    _require(not example or len(EXAMPLES[example].columns) == len(data.columns), "example")
    _require(document["order"] != "optimal" or items <= MOST_FOR_OPTIMAL, "order")
    ties = tuple(
        TieChoice(
            _among(tie["method"], METHODS),
            _among(_of(tie["merge"], int), range(items - 1)),
            _among(_of(tie["pair"], int), range(items**2)),
        )
        for tie in document["ties"]
    )
    return Lesson(
        data,
        _of(document["title"], str),
        example,
        _among(document["method"], METHODS),
        metric,
        _among(document["scale"], SCALES),
        _among(document["decimals"], [None, *range(MOST_DECIMALS + 1)]),
        ties,
        known,
        cut,
        _among(document["order"], ORDERS),
        _of(document["sideways"], bool),
        compared,
        None if axes is None else tuple(_among(a, range(len(data.columns))) for a in axes),
        _among(document["group"], [None, *range(len(data.groups))]),
        (around + 0.0, over + 0.0),
        _among(document["topic"], TOPICS),
        _among(document["rival"], METHODS),
    )
