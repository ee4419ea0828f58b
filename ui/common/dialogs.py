"""Questions and messages. None blocks: each goes on through a callback."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QMessageBox,
    QSpinBox,
    QWidget,
)

from app.errors import InputError
from app.files.disk import readable
from app.language import _
from ui.common.controls import column, label, literal


def _box(parent: QWidget, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "Dendrostep", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def tell(parent: QWidget, text: object, details: str = "") -> None:
    box = _box(parent, str(text), QMessageBox.Icon.Warning)
    box.addButton(QMessageBox.StandardButton.Ok)
    box.setDetailedText(details)
    box.open()


def ask(
    parent: QWidget,
    text: str,
    choices: Mapping[str, Callable[[], object]],
    otherwise: str = "",
    risky: bool = False,
) -> None:
    """Enter takes the first choice, unless `risky`. Cancel, or `otherwise`, does nothing."""
    box = _box(parent, text, QMessageBox.Icon.Question)
    buttons = {
        box.addButton(literal(name), QMessageBox.ButtonRole.AcceptRole): act
        for name, act in choices.items()
    }
    cancel = box.addButton(otherwise or _("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(cancel if risky else next(iter(buttons)))
    box.finished.connect(lambda: buttons.get(box.clickedButton(), lambda: None)())  # type: ignore[call-overload]
    box.open()


def _files(
    parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, filter=kinds)
    # Qt's own Japanese lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of type:"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    dialog = _files(parent, title, f"{kinds};;{_('All files')} (*)", chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def as_file_name(title: str) -> str:
    return "".join("-" if c in '<>:"/\\|?*.' else c for c in title)


def choose_target(
    parent: QWidget, title: str, name: str, kinds: str, chosen: Callable[[Path], object]
) -> None:
    """Each of `kinds` ends with its one pattern, whose suffix the file then gets."""

    def follow(kind: str) -> None:
        dialog.setDefaultSuffix(kind.rpartition("*")[2].rstrip(")"))

    def named(path: Path) -> None:
        if path.suffix.lower() in re.findall(r"\*(\.\w+)", kinds):
            chosen(path)
            return
        # Qt adds no suffix to a name with a dot in it, such as “week 1.2”.
        path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
        if os.path.exists(path):
            text = _("“{name}” already exists.").format(name=readable(path.name))
            ask(parent, text, {_("Replace it"): lambda: chosen(path)})
        else:
            chosen(path)

    dialog = _files(parent, title, kinds, named)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.filterSelected.connect(follow)
    follow(kinds.partition(";;")[0])
    dialog.selectFile(as_file_name(name))
    dialog.open()


def choose_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _files(parent, title, "", chosen)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def spin_box(low: int, high: int, value: int) -> QSpinBox:
    box = QSpinBox()
    box.setRange(low, high)
    box.setValue(value)
    return box


class Form(QDialog):
    """Labelled fields, a line for what is wrong with them, and two buttons."""

    def __init__(self, parent: QWidget, title: str, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._form, self.problem = QFormLayout(), label(kind="problem", wrap=True)
        self.problem.hide()
        layout = column(self._form, self.problem, confirmation(self, action), spacing=12)
        layout.setContentsMargins(18, 18, 18, 14)
        self._form.setSpacing(10)
        self.setLayout(layout)

    def add(self, name: str, field: QWidget) -> None:
        self._form.addRow(name, field)
        if name:
            field.setAccessibleName(name)
        if self._form.rowCount() == 1:
            field.setFocus()

    def complain(self, error: InputError) -> None:
        self.problem.setText(str(error))
        self.problem.show()


def confirmation(dialog: QDialog, action: str) -> QDialogButtonBox:
    buttons = QDialogButtonBox()
    main = buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
    main.setProperty("kind", "main")
    main.setDefault(True)
    buttons.addButton(_("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons
