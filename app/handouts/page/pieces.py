"""The pieces of HTML that a page shows, each stored once and known by its number."""

import json
from collections.abc import Hashable
from dataclasses import replace
from html import escape
from typing import Any

from app.explain.sentence import Sentence
from app.explain.working import Working
from app.handouts.document import Draw, Figure, table_of
from app.handouts.html import formula_html, sentence_html, table_html
from app.scenes.model import Dendrogram, Grid, Scatter

Json = dict[str, Any]

# A phone's width, less the margins, so that the pictures' text is not scaled down there.
_WIDTH = 320
_HEIGHTS = {Dendrogram: 250, Scatter: 300}
_MOST_COLUMNS = 20


def heading(title: str, note: str = "") -> str:
    return f'<h2>{escape(title)} <span class="quiet">{escape(note)}</span></h2>'


class Pieces:
    def __init__(self, draw: Draw) -> None:
        self._draw = draw
        self._numbers: dict[str, int] = {}
        self._drawn: dict[Hashable, int] = {}
        self.all: list[object] = []

    def add(self, piece: object) -> int:
        key = piece if isinstance(piece, str) else json.dumps(piece)
        if key not in self._numbers:
            self._numbers[key] = len(self.all)
            self.all.append(piece)
        return self._numbers[key]

    def sentence(self, sentence: Sentence) -> int:
        return self.add(sentence_html(sentence))

    def table(self, grid: Grid) -> int:
        table = table_of(replace(grid, columns=grid.columns[:_MOST_COLUMNS]))
        return self.add(heading(grid.title, grid.note) + table_html(table))

    def working(self, working: Working) -> int:
        lines = "".join(map(formula_html, working.lines))
        caption = f"<p>{sentence_html(working.caption)}</p>" if working.caption else ""
        return self.add(heading(working.title) + lines + caption)

    def picture(
        self, title: str, note: str, scene: Dendrogram | Scatter, key: Hashable
    ) -> list[int]:
        """Its heading and its drawing. Scenes with the same `key` are drawn only once."""
        if key not in self._drawn:
            self._drawn[key] = self.add(self._draw(Figure(scene, _HEIGHTS[type(scene)], _WIDTH)))
        return [self.add(heading(title, note)), self._drawn[key]]
