"""Colours and line styles. Text meets WCAG AA, and no meaning rests on colour alone."""

from dataclasses import dataclass
from functools import cache

Dashes = tuple[float, ...]

# A distance has the same dashes under its term, around its cell and among the points.
DASHES: dict[str, Dashes] = {"d_ka": (3.2, 1.6), "d_kb": (1, 1.2), "d_ab": (), "tie": (2, 2)}


@dataclass(frozen=True)
class Theme:
    page: str
    card: str
    ink: str
    quiet: str
    rule: str
    control: str
    a: str
    b: str
    merged: str
    new: str
    wrong: str
    pointed: str
    palette: tuple[str, ...]
    """For clusters."""
    group_palette: tuple[str, ...]
    """For known groups, which must never be taken for clusters or for the parts of a merge."""

    def colour(self, role: str) -> str:
        if role.startswith("colour "):
            return self.of_number(int(role.split()[1]))
        if role.startswith("group "):
            return self.group_palette[int(role.split()[1]) % len(self.group_palette)]
        return str(getattr(self, _FIELDS.get(role, "ink")))

    def of_number(self, number: int) -> str:
        return self.palette[number % len(self.palette)]

    def tint(self, role: str, strength: float = 0.11) -> str:
        return mixed(self.card, self.colour(role), strength)


_FIELDS = {
    "a": "a",
    "d_ka": "a",
    "b": "b",
    "d_kb": "b",
    "d_ab": "merged",
    "tie": "merged",
    "right": "merged",
    "follows": "a",
    "unclear": "b",
    "new": "new",
    "union spoke": "new",
    "wrong": "wrong",
    "quiet": "quiet",
    "pair": "quiet",
    "spoke": "quiet",
}


@cache
def mixed(first: str, second: str, share: float) -> str:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


LIGHT = Theme(
    page="#f0f2f5",
    card="#ffffff",
    ink="#1a1f27",
    quiet="#565f6d",
    rule="#dde1e7",
    control="#e9ecf0",
    a="#104d99",
    b="#ab4300",
    merged="#007349",
    new="#7d2ac9",
    wrong="#b3142e",
    pointed="#ffe9a3",
    palette=(
        "#0861a6",
        "#b44300",
        "#009f73",
        "#6826b6",
        "#b98c00",
        "#c25897",
        "#7a3b1e",
        "#7592d1",
    ),
    group_palette=("#00a0b8", "#e0187c", "#8f9a00", "#30343c", "#e06c8c", "#0c6470", "#6b5a00"),
)

DARK = Theme(
    page="#11151b",
    card="#1c2129",
    ink="#eef1f5",
    quiet="#a9b2c0",
    rule="#363e4a",
    control="#2b323d",
    a="#68bcff",
    b="#ffa057",
    merged="#4de8af",
    new="#ff6be1",
    wrong="#ff8f9b",
    pointed="#3f3610",
    palette=(
        "#5dace5",
        "#ff893d",
        "#2edc9b",
        "#ad81ff",
        "#f0e442",
        "#ee8ebb",
        "#bd8a66",
        "#dfe5ef",
    ),
    group_palette=("#12b5b5", "#ff4f79", "#c8e030", "#f4f4f4", "#9a8cff", "#8c8c8c", "#b08a00"),
)

THEMES = {"light": LIGHT, "dark": DARK}
