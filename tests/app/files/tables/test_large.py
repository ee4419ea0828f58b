"""NumPy's reading of a large file's body agrees with the cell-by-cell one."""

import random

import numpy as np
import pytest

from app.errors import InputError
from app.files.tables import grid, sheet
from app.files.tables.options import Options
from app.files.tables.reading import Source
from app.files.tables.rows import Lines

ODD_CELLS = ["", "NA", "nan", "inf", "1e999", "1e-999", "1_0", "７", "5 kg", '"8"', "x", "(3)"]


def outcome(content):
    source = Source.read("", content, Options())
    data = source.reading.outcome
    if isinstance(data, InputError):
        return source, str(data)
    return source, (data.labels, data.columns, data.groups, data.values.tolist())


@pytest.mark.parametrize(("mark", "decimal"), [",.", ";,", "\t.", "\t,", " ."])
def test_both_ways_agree(mark, decimal, monkeypatch):
    chance, lazy = random.Random(mark + decimal), 0
    monkeypatch.setattr(grid, "_CHUNK", 900)
    for _case in range(25):
        width, label = chance.randint(2, 25), chance.choice(["p.{}", '"p, {}"', "0{}"])
        rows = [["name", *(f"m{c}" for c in range(width)), "kind"]]
        for number in range(30):
            values = (f"{chance.gauss(0, 9):.2f}".replace(".", decimal) for _c in range(width))
            rows.append([label.format(number), *values, chance.choice("ab")])
        for _change in range(chance.randrange(2)):
            chance.choice(rows[1:])[chance.randint(2, width)] = chance.choice(ODD_CELLS)
        rows.insert(chance.randrange(1, 99), chance.choice([[], ["# checked"]]))
        content = "\n".join(map(mark.join, rows)).encode()
        monkeypatch.setattr(sheet, "_LARGE", 10**9)
        slow = outcome(content)[1]
        monkeypatch.setattr(sheet, "_LARGE", 0)
        source, quick = outcome(content)
        assert quick == slow
        lazy += isinstance(source.sheet.rows, Lines)
    assert lazy > 15


@pytest.mark.parametrize("odd", [*ODD_CELLS, "sqrt2", "ｎａ", "欠席", "+4", "1.", "-0"])
@pytest.mark.parametrize("usual", ["1.5", "p"])
def test_a_run_of_cells_is_parsed_as_each_is_alone(usual, odd):
    cells = [usual] * 30 + [odd]
    for rows in ([cells], [[cell] for cell in cells]):
        table = grid.Grid(sheet.Sheet(rows), Options())
        values, types = zip(*map(table.parse, cells), strict=True)
        assert np.array_equal(table.values.ravel(), values, equal_nan=True)
        assert table.types.ravel().tolist() == list(types)


@pytest.mark.parametrize("skipped", [[], [1, 70]])
def test_a_large_matrix_with_its_rows_in_another_order(skipped):
    draw = np.random.default_rng(1)
    upper, order = np.triu(draw.integers(1, 9999, (230, 230)), 1), draw.permutation(230)
    full = upper + upper.T
    rows = [["", *(f"p{i}" for i in range(230))], *([f"p{i}", *full[i]] for i in order)]
    content = "\n".join(",".join(map(str, row)) for row in rows).encode()
    data = Source.read("", content, Options(skipped_rows=frozenset(skipped))).reading.data
    kept = np.delete(order, [row - 1 for row in skipped])
    assert np.array_equal(data.values, full[np.ix_(kept, kept)])


def test_genes_in_rows_need_transposing():
    values = np.random.default_rng(0).integers(0, 999, (12_000, 3))
    lines = ["gene,P,Q,R", *(f"g{i},{a},{b},{c}" for i, (a, b, c) in enumerate(values))]
    source = Source.of_text("", "\n".join(lines))
    assert "--transpose" in str(source.reading.outcome)
    data = source.with_options(Options(encoding="utf-8", transpose=True)).reading.data
    assert data.labels == tuple("PQR")
    assert np.array_equal(data.values, values.T)


def test_too_many_cells_are_refused():
    source = Source.of_text("", ("1," * 20_000 + "1\n") * 1000)
    assert "10,000,000 values" in str(source.reading.outcome)
