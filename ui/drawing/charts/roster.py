"""The clusters one below another, each with its description and its members."""

from PySide6.QtCore import QPointF, QRectF

from app.language import _
from app.lesson.beat_state import Cell
from app.lesson.shortening import Name
from app.scenes.meaning.charts import Entry, Roster
from ui.drawing.canvas import Canvas
from ui.drawing.charts.parts import Picture, draw_marker, wrapped
from ui.drawing.fonts import Font, elided, width

_SIZES, _LEADING, _INDENT, _GAP = (32, 26, 22, 19, 17, 15), 1.35, 24, 0.5
_MOST_FITTING = 200


class RosterPicture(Picture):
    """The type shrinks until everything fits; after that the longest lists lose their ends."""

    def __init__(self, scene: Roster, rect: QRectF) -> None:
        self.scene, self.rect, self._room = scene, rect, rect.width() - _INDENT - 4
        fitting = max(1, int(rect.height() / (_SIZES[-1] * _LEADING * (2 + _GAP)) - 0.4))
        self._entries = entries = list(map(scene.entry, range(min(scene.count, fitting))))
        comma, crowded = _(", "), sum(entry.size for entry in entries) > _MOST_FITTING
        pieces = [[name + comma for name in entry.members] for entry in entries]
        for size in _SIZES[-1:] if crowded else _SIZES:
            self._font, self._line = Font(size), size * _LEADING
            spare = rect.height() / self._line - (len(entries) < scene.count)
            beside = all(
                self._heading_width(e) + width(e.text, self._font) <= self._room for e in entries
            )
            self._heading_lines = 1 if beside or spare < (3 + _GAP) * len(entries) else 2
            spare -= (self._heading_lines + _GAP) * len(entries)
            lines = [wrapped(own, self._font, self._room, max(1, int(spare))) for own in pieces]
            if sum(map(len, lines)) <= spare and all(
                sum(map(len, own)) == entry.size and width(entry.text, self._font) <= self._room
                for own, entry in zip(lines, entries, strict=True)
            ):
                break
        most = max(map(len, lines))
        while most > 1 and sum(min(len(own), most) for own in lines) > spare:
            most -= 1
        self._lines = [own[:most] for own in lines]
        self._tops = [rect.top() + 4]
        for own in self._lines:
            self._tops.append(self._tops[-1] + (self._heading_lines + len(own) + _GAP) * self._line)

    def _heading_width(self, entry: Entry) -> float:
        return width(entry.heading, Font(self._font.size, True)) + 14

    def _texts(self, entry: Entry, lines: list[list[str]]) -> list[str]:
        *texts, last = map("".join, lines)
        missing = entry.size - sum(map(len, lines))
        if not missing:
            return [*texts, last.removesuffix(_(", "))]
        for dropped in range(len(lines[-1])):
            more = _("and {count} more").format(count=f"{missing + dropped:,}")
            last = "".join(lines[-1][: len(lines[-1]) - dropped]) + more
            if width(last, self._font) <= self._room:
                break
        return [*texts, last]

    def at(self, point: QPointF) -> Cell | None:
        passed = sum(top <= point.y() for top in self._tops)
        return (passed - 1, 0) if 0 < passed < len(self._tops) else None

    def draw(self, canvas: Canvas) -> None:
        theme, font, x = canvas.theme, self._font, self.rect.left() + _INDENT
        for cluster, (entry, lines) in enumerate(zip(self._entries, self._lines, strict=True)):
            top, bottom = self._tops[cluster : cluster + 2]
            if cluster == self.scene.opened:
                tall = bottom - top - _GAP * self._line + 6
                canvas.box(
                    QRectF(self.rect.left(), top - 3, self.rect.width(), tall), theme.pointed
                )
            y = top + self._line / 2
            draw_marker(canvas, x - 13, y, entry.colour, 6)
            canvas.text(x, y, entry.heading, Font(font.size, True), theme.ink)
            indent = self._heading_width(entry) if self._heading_lines == 1 else 0
            y += self._line * (self._heading_lines - 1)
            canvas.text(
                x + indent, y, elided(entry.text, font, self._room - indent), font, theme.ink
            )
            for line, text in enumerate(self._texts(entry, lines), 1):
                shown = elided(Name(text, parts=entry.members), font, self._room)
                canvas.text(x, y + line * self._line, shown, font, theme.quiet)
        if hidden := self.scene.count - len(self._entries):
            text = _("and {count} more").format(count=f"{hidden:,}")
            canvas.text(x, self._tops[-1] + self._line / 3, text, font, theme.quiet)
