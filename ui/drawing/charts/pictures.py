"""The picture for each kind of chart."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF

from app.scenes.meaning import charts
from app.scenes.model import Chart
from ui.drawing.charts.criteria import CriteriaPicture
from ui.drawing.charts.heat_map import HeatMapPicture
from ui.drawing.charts.parts import Picture
from ui.drawing.charts.profiles import ProfilesPicture
from ui.drawing.charts.roster import RosterPicture
from ui.drawing.charts.silhouettes import SilhouettePicture
from ui.drawing.charts.trees import PhylogramPicture, TanglegramPicture

_PICTURES: dict[type[Chart], Callable[[Any, QRectF], Picture]] = {
    charts.Roster: RosterPicture,
    charts.Profiles: ProfilesPicture,
    charts.HeatMap: HeatMapPicture,
    charts.Criteria: CriteriaPicture,
    charts.SilhouettePlot: SilhouettePicture,
    charts.Tanglegram: TanglegramPicture,
    charts.Phylogram: PhylogramPicture,
}


def picture_of(scene: Chart, rect: QRectF) -> Picture:
    return _PICTURES[type(scene)](scene, rect)
