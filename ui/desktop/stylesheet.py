"""How the controls look, in a theme and at a size."""

from PySide6.QtGui import QColor, QPalette

from ui.drawing.theme import Theme, mixed


def palette(theme: Theme) -> QPalette:
    result, role = QPalette(QColor(theme.control), QColor(theme.page)), QPalette.ColorRole
    colours = {
        theme.ink: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.card: (role.Base, role.ToolTipBase, role.HighlightedText),
        theme.control: (role.AlternateBase,),
        theme.quiet: (role.PlaceholderText,),
        theme.a: (role.Highlight, role.Link, role.Accent),
    }
    for colour, roles in colours.items():
        for each in roles:
            result.setColor(each, QColor(colour))
    for each in colours[theme.ink]:
        result.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.tint("quiet", 0.6)))
    return result


def stylesheet(theme: Theme, scale: float) -> str:
    def px(size: float) -> str:
        return f"{max(1, round(size * scale))}px"

    def square(size: float) -> str:
        return "".join(
            f"{side}: {px(size)};"
            for side in ("min-width", "max-width", "min-height", "max-height")
        )

    hover = mixed(theme.control, theme.ink, 0.1)
    return f"""
    QWidget {{ font-size: {px(15)}; }}
    QMenuBar {{ background: {theme.card}; font-size: {px(13)}; }}
    QMenuBar::item {{ padding: {px(1)} {px(10)}; }}
    QMenuBar::item:selected {{ background: {theme.control}; }}
    QMenu {{ background: {theme.card}; border: 1px solid {theme.rule}; padding: {px(4)}; menu-scrollable: 1; }}
    QMenu::item {{ padding: {px(3)} {px(22)} {px(3)} {px(12)}; }}
    QMenu::item:selected {{ background: {theme.control}; color: {theme.ink}; }}
    QMenu::separator {{ height: 1px; background: {theme.rule}; margin: {px(4)} {px(8)}; }}
    QFrame[kind="bar"], QWidget[kind="page"] {{ background: {theme.card}; }}
    QFrame[kind="card"] {{ background: {theme.card}; border-radius: {px(10)}; }}
    QFrame[kind="segments"] {{ background: {theme.control}; border-radius: {px(8)}; }}
    QFrame[kind="notice"] {{ background: {theme.pointed}; border-radius: {px(8)}; }}
    QLabel[kind="title"] {{ color: {theme.quiet}; font-weight: bold; }}
    QLabel[kind="note"] {{ color: {theme.quiet}; font-size: {px(14)}; }}
    QLabel[kind="problem"] {{ color: {theme.wrong}; }}
    QLabel[kind="heading"] {{ font-size: {px(20)}; font-weight: bold; }}
    QLabel[kind="prose"] {{ font-size: {px(17)}; }}
    QPushButton {{
        background: {theme.control}; color: {theme.ink}; border: {px(2)} solid transparent;
        border-radius: {px(7)}; padding: {px(2)} {px(10)}; outline: none;
    }}
    QPushButton:hover {{ background: {hover}; }}
    QPushButton:disabled {{ color: {theme.tint("quiet", 0.6)}; }}
    QPushButton::menu-indicator {{ image: none; width: 0; }}
    QPushButton[kind="segment"] {{ font-size: {px(16)}; padding: {px(1)} {px(10)}; }}
    QPushButton[kind="segment"]:checked, QPushButton[kind^="main"] {{ background: {theme.ink}; color: {theme.card}; }}
    QPushButton[kind="main"]:disabled {{ background: {theme.control}; color: {theme.quiet}; }}
    QPushButton[kind="quiet"], QPushButton[kind="tab"], QPushButton[kind="mode"], QPushButton[kind="heading"],
    QPushButton[kind="small icon"] {{ background: transparent; color: {theme.quiet}; padding: {px(2)} {px(5)}; }}
    QPushButton[kind="tab"] {{ font-size: {px(14)}; padding: 0 {px(5)}; }}
    QPushButton[kind="mode"] {{ font-size: {px(16)}; padding: {px(2)} {px(8)}; }}
    QPushButton[kind="heading"] {{ font-size: {px(18)}; font-weight: bold; color: {theme.ink}; padding: 0; }}
    QPushButton[kind="tab"]:checked, QPushButton[kind="quiet"]:hover, QPushButton[kind="tab"]:hover,
    QPushButton[kind="mode"]:hover, QPushButton[kind="small icon"]:hover {{ background: {theme.control}; color: {theme.ink}; }}
    QPushButton[kind="mode"]:checked {{ color: {theme.ink}; border-radius: 0; border-bottom-color: {theme.ink}; }}
    QPushButton[kind="tie"] {{ background: {theme.card}; color: {theme.merged}; border: {px(2)} dashed {theme.merged}; font-size: {px(17)}; }}
    QPushButton[kind="tie"]:checked {{ background: {theme.merged}; color: {theme.card}; border-style: solid; }}
    QPushButton[kind="icon"], QPushButton[kind="main icon"] {{ {square(30)} padding: 0 {px(7)}; }}
    QPushButton[kind="small icon"] {{ {square(20)} padding: 0; }}
    QPushButton:focus {{ border: {px(2)} solid {theme.a}; }}
    QLineEdit[kind] {{ background: {theme.card}; border: 1px solid {theme.quiet}; border-radius: {px(5)}; }}
    QLineEdit[kind]:focus {{ border-color: {theme.a}; }}
    QLineEdit[kind="small"] {{ min-width: {px(40)}; max-width: {px(62)}; }}
    QLineEdit[kind="answer"] {{ font-size: {px(18)}; padding: {px(1)} {px(8)}; border-width: {px(2)}; }}
    QProgressBar {{ background: {theme.rule}; border: none; border-radius: {px(3)}; max-height: {px(6)}; max-width: {px(160)}; }}
    QProgressBar::chunk {{ background: {theme.a}; border-radius: {px(3)}; }}
    QScrollBar {{ background: {theme.card}; width: {px(9)}; height: {px(9)}; }}
    QScrollBar::handle {{ background: {theme.tint("quiet", 0.6)}; border-radius: {px(4)}; min-width: {px(24)}; min-height: {px(24)}; }}
    QScrollBar::handle:disabled, QScrollBar::add-page, QScrollBar::sub-page {{ background: {theme.card}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QAbstractScrollArea::corner {{ background: {theme.card}; }}
    QTableView {{ border: 1px solid {theme.rule}; gridline-color: {theme.rule};
        selection-background-color: {theme.tint("a", 0.25)}; selection-color: {theme.ink}; }}
    QHeaderView {{ background: {theme.card}; }}
    QHeaderView::section, QTableCornerButton::section {{ background: {theme.control}; color: {theme.ink}; border: none; padding: {px(2)} {px(8)}; }}
    """
