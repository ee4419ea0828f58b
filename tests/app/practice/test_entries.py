import pytest

from app.draft import cell_value
from app.errors import InputError
from app.practice.entries import typed


@pytest.mark.parametrize(
    ("text", "value", "decimals"),
    [
        ("29.40", 29.4, 2),
        (" 20 ", 20, 0),
        ("２９．４", 29.4, 1),
        ("２９。４", 29.4, 1),
        ("29,4", 29.4, 1),
        ("4,533.3", 4533.3, 1),
        ("≈ 29.4", 29.4, 1),
        ("√200=14.1", 14.1, 1),
        ("d(C, E) ＝ √200 ≒ 14.14", 14.14, 2),
        ("≒14.1", 14.1, 1),
        ("約１４．１", 14.1, 1),
        ("40%", 40, 0),
        ("10・√4", 20, None),
        ("（20＋30）・2", 25, None),
        ("(2・20+30)/2", 35, None),
        ("0e9", 0, 0),
        ("4.53E+03", 4530, -1),
        ("(20.0+31.6)/2", 25.8, None),
        ("=（２０．０＋３１．６）÷２", 25.8, None),
        ("（２０＋３０）　／　２", 25, None),
        ("√((2×20²+2x30^2−10²)/4)", 25, None),
        ("2(3+4)", 14, None),
        ("2√9", 6, None),
        ("min(20.0,31.6)", 20, None),
        ("MAX(20、31.6)", 31.6, None),
        ("(020+30)/2", 25, None),
    ],
)
def test_numbers_and_sums_as_people_type_them(text, value, decimals):
    result = typed(text)
    assert (result.value, result.decimals) == (pytest.approx(value), decimals)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "abc",
        "nan",
        "1e999",
        "1/0",
        "√(-1)",
        "(-8)^0.5",
        "9^9^9^9",
        "(1+2",
        "1 2",
        "min()",
        "sqrt",
        "(1).real",
        "__import__('math')",
        "(" * 140 + "1",
        "1+" * 500 + "1",
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        typed(text)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("10・√2", "10 × √2"),
        ("1・2", "1 / 2"),
        ("√（３＾２＋４²）", "√(3² + 4²)"),
        ("2^25", "2^25"),
    ],
)
def test_a_sum_says_how_it_was_read(text, reading):
    assert typed(text).reading == reading


@pytest.mark.parametrize("text", ["√2", "２．５", "40%", "(1+2)/4", "約3", "-2√3"])
def test_the_data_editor_takes_the_same_forms(text):
    assert cell_value(text) == typed(text).value
