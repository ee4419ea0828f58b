"""What the window remembers between runs."""

import re
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from PySide6.QtCore import QSettings

from app.language import LANGUAGES
from ui.drawing.theme import THEMES

ZOOMS = (0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0)
SPEEDS = (0.5, 1.0, 2.0, 4.0, 16.0)
_MOST_RECENT = 8


def _store() -> QSettings:
    return QSettings(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Dendrostep", "Dendrostep"
    )


def settings_folder() -> Path:
    return Path(_store().fileName()).parent


def _is_path(name: object) -> bool:
    return isinstance(name, str) and name != "" and not re.search("[\0\ud800-\udfff]", name)


@dataclass
class Preferences:
    language: str = ""
    """Empty to follow the system."""
    theme: str = "light"
    zoom: float = 1.0
    speed: float = 1.0
    animated: bool = True
    ask_first: bool = False
    width: int = 1280
    height: int = 720
    recent: list[str] = field(default_factory=list)

    @staticmethod
    def load() -> "Preferences":
        store, result = _store(), Preferences()
        allowed = {"language": LANGUAGES, "theme": THEMES, "zoom": ZOOMS, "speed": SPEEDS}
        allowed |= dict.fromkeys(("width", "height"), range(400, 10_000))
        for each in fields(result):
            default = getattr(result, each.name)
            try:
                value = store.value(each.name, default, type(default))
            except Exception:
                # What PySide raises for a damaged value depends on the damage.
                continue
            suits = each.name not in allowed or value in allowed[each.name]  # type: ignore[operator]
            if isinstance(value, type(default)) and suits:
                setattr(result, each.name, value)
        result.recent = list(filter(_is_path, result.recent))[:_MOST_RECENT]
        return result

    def remember(self, path: Path) -> None:
        names = dict.fromkeys([str(path.absolute()), *self.recent])
        self.recent = list(filter(_is_path, names))[:_MOST_RECENT]

    def save(self) -> None:
        store = _store()
        for name, value in asdict(self).items():
            store.setValue(name, value)
