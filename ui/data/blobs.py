"""Adjusting the Gaussian groups."""

from collections.abc import Callable

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from app.errors import InputError
from app.examples import Blobs
from app.language import _
from app.limits import check_size
from ui.common.dialogs import Form, spin_box


class BlobsDialog(Form):
    def __init__(self, parent: QWidget, blobs: Blobs, use: Callable[[Blobs], None]) -> None:
        super().__init__(parent, _("Gaussian groups"), _("Simulate"))
        self._use = use
        self.groups, self.members = spin_box(1, 50, blobs.groups), spin_box(2, 5000, blobs.size)
        self.variance, self.seed = QDoubleSpinBox(), spin_box(0, 2**31 - 1, blobs.seed)
        self.variance.setRange(0.01, 1000)
        self.variance.setValue(blobs.variance)
        self.add(_("Groups"), self.groups)
        self.add(_("Points in each"), self.members)
        self.add(_("Spread (variance)"), self.variance)
        self.add(_("Seed"), self.seed)

    def accept(self) -> None:
        blobs = Blobs(
            self.groups.value(), self.members.value(), self.variance.value(), self.seed.value()
        )
        try:
            check_size(blobs.groups * blobs.size)
        except InputError as error:
            self.complain(error)
            return
        super().accept()
        self._use(blobs)
