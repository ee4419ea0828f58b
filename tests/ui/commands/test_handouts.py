import json
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from app.handouts.latex_math import escaped, suits_any_engine
from tests.making import AWKWARD_LABELS

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")


def tool(*words):
    return subprocess.run(
        words, capture_output=True, check=True, encoding="utf-8", errors="replace"
    ).stdout


@pytest.fixture
def awkward(tmp_path):
    labels = [*AWKWARD_LABELS, "人文 {\\x}"]
    rows = [f"{label},{n},{n * n}" for n, label in enumerate(labels)]
    (tmp_path / "t.csv").write_text("\n".join(["name,x,y", *rows]), encoding="utf-8")
    return labels


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts, self.attributes = [], [], set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _value in attributes}

    def handle_data(self, text):
        self.texts.append(text)


@needs_poppler
@pytest.mark.parametrize(("paper", "size"), [("a4", "595 x 842"), ("letter", "612 x 792")])
def test_the_pdf_is_vector_and_searchable(command, awkward, paper, size):
    assert command("export", "t.csv", "-o", "a.pdf", "--lang", "ja", "--paper", paper)[0] == 0
    text = tool("pdftotext", "-layout", "a.pdf", "-")
    assert all(words in text for words in (*awkward, "最小の値", "ウォード法"))
    assert size in tool("pdfinfo", "a.pdf")
    assert len(tool("pdfimages", "-list", "a.pdf").splitlines()) == 2


@needs_poppler
def test_slides_have_a_page_a_beat(command):
    command("export", "--slides", "-o", "s.pdf")
    pages = tool("pdftotext", "s.pdf", "-").split("\f")[:-1]
    assert len(pages) == 20
    assert "29.4" in pages[4]
    assert "29.4" not in pages[3]
    assert "960 x 540" in tool("pdfinfo", "s.pdf")


@needs_poppler
@pytest.mark.parametrize(
    ("options", "words"), [([], "is abridged"), (["--slides"], "left out of these slides")]
)
def test_large_data_says_what_is_abridged(command, options, words):
    command("export", "--example", "blobs", "-o", "a.pdf", *options)
    text = tool("pdftotext", "a.pdf", "-")
    assert words in " ".join(text.split())
    assert text.count("\f") < 30


def test_the_html_is_self_contained_and_labels_are_text(command, awkward, tmp_path):
    command("export", "t.csv", "-o", "a.html", "--compare")
    page = Page((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert {"math", "msqrt", "mfrac", "svg"} <= set(page.tags)
    assert not {"b", "script", "link", "img", "image"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    assert all(label in "".join(page.texts) for label in (*awkward, "Cophenetic correlation"))


def test_a_solution_holds_every_update_and_marks_every_minimum(command, tmp_path):
    command("export", "-o", "a.html", "--method", "complete")
    html = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert re.findall(r'<td class="mark d_ab">(.*?)<', html) == ["14.1", "28.3", "31.6", "63.2"]
    assert (html.count("<mtext>max</mtext>"), html.count('class="mark tie"')) == (7, 1)


def test_latex_escapes_labels(command, awkward, tmp_path):
    command("export", "t.csv", "-o", "a.tex")
    tex = (tmp_path / "a.tex").read_text(encoding="utf-8")
    assert tex.startswith("% !TEX program = lualatex")
    assert escaped("a_b & 5%") == r"a\_b \& 5\%"
    assert all(escaped(label) in tex for label in awkward)
    assert "{\\x}" not in tex


def compiled(engine, name):
    """Skips unless this TeX has the engine, and every package and font that the file loads."""
    named = re.findall(r"\\usepackage(?:\[.*?\])?\{(.*?)\}", Path(name).read_text("utf-8"))
    needed = [f"{package}.sty" for package in ",".join(named).split(",")]
    if engine == "lualatex":
        needed += ["luaotfload.sty", "HaranoAjiMincho-Regular.otf", "lmroman10-regular.otf"]
    if not (shutil.which(engine) and shutil.which("kpsewhich")):
        pytest.skip(f"needs {engine}")
    found = subprocess.run(["kpsewhich", *needed], capture_output=True, text=True).stdout
    if missing := [each for each in needed if each not in found]:
        pytest.skip(f"needs {missing}")
    tool(engine, "-interaction=nonstopmode", "-halt-on-error", name)
    log = Path(name).with_suffix(".log").read_text("utf-8", "replace")
    return "Output written" in log and not re.search("Missing character|Overfull", log)


def test_japanese_latex_compiles(command, awkward):
    command("export", "t.csv", "-o", "a.tex", "--lang", "ja")
    assert compiled("lualatex", "a.tex")


def test_signs_in_labels_need_no_japanese_tex(command, tmp_path):
    labels = ["20 °C", "5 µm μg", "€3 £2", "±1 ≤ α", "Łódź", "CO₂ m⁻³"]
    rows = [f"{label},{n},{n * n}" for n, label in enumerate(labels)]
    (tmp_path / "t.csv").write_text("\n".join(["name,Å ‰,½ Ω", *rows]), encoding="utf-8")
    command("export", "t.csv", "-o", "a.tex", "--scale", "cumulative")
    tex = (tmp_path / "a.tex").read_text(encoding="utf-8")
    assert "luatexja" not in tex
    # Every letter that is promised to pdflatex is put to it.
    letters = [text for code in range(0x10000) if suits_any_engine(text := escaped(chr(code)))]
    lines = "\n\n".join(" ".join(letters[at : at + 20]) for at in range(0, len(letters), 20))
    (tmp_path / "a.tex").write_text(
        tex.replace("\\end{document}", lines + "\\end{document}"), "utf-8"
    )
    assert compiled("pdflatex", "a.tex")


@pytest.mark.parametrize("panel", ["dendrogram", "matrix", "formula", "points", "heights"])
def test_any_panel_at_any_beat_is_a_figure(command, tmp_path, panel):
    for name in ("a.svg", "a.png"):
        assert command("export", "-o", name, "--panel", panel, "--beat", 5)[0] == 0
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()}
    expected = {"dendrogram": {"14.1", "60"}, "points": {"Maths", "d(A, C)"}, "heights": {"60"}}
    assert expected.get(panel, {"29.4", "20.0"}) <= texts
    assert QImage(str(tmp_path / "a.png")).width() == 2400


@pytest.mark.parametrize(
    ("words", "tree", "noted"),
    [
        ("average --scale half", "((A:8.22,B:8.22):19.815,C:28.035)", False),
        ("weighted --panel branches", "((A:8.22,B:8.22):19.815,C:28.035)", False),
        ("average", "((A:16.44,B:16.44):39.63,C:56.07)", True),
    ],
)
def test_a_upgma_tree_has_the_branch_lengths_worked_by_hand(command, tmp_path, words, tree, noted):
    (tmp_path / "t.csv").write_text(",A,B,C\nA,0,16.44,56.07\nB,16.44,0,56.07\nC,56.07,56.07,0\n")
    notes = command("export", "t.csv", "--method", *words.split(), "-o", "t.nwk")[2]
    assert ((tmp_path / "t.nwk").read_text(), "half" in notes) == (f"{tree};\n", noted)


def test_newick(command, tmp_path):
    (tmp_path / "t.csv").write_text("name,x\na_b,0\nit's,1\nc,4\n")
    command("export", "t.csv", "--method", "single", "-o", "t.nwk")
    assert (tmp_path / "t.nwk").read_text() == "(('a_b':1.0,'it''s':1.0):2.0,c:3.0);\n"


@pytest.mark.parametrize("name", ["a.nwk", "a.svg", "a.pdf", "a.tex"])
def test_a_deep_tree_is_cut_and_exported_without_recursion(command, tmp_path, name):
    (tmp_path / "t.csv").write_text("".join(f"{i * i}\n" for i in range(1200)))
    assert command("export", "t.csv", "--method", "single", "--clusters", 3, "-o", name)[0] == 0
    assert (tmp_path / name).stat().st_size > 10_000


def test_a_sheet_goes_the_whole_way_to_marked_answers(command, tmp_path):
    for folder, count in (("one", 1), ("three", 3)):
        assert (
            command("sheet", "--seed", 7, "--variants", count, "--method", "average", "-o", folder)[
                0
            ]
            == 0
        )
    data = [path.read_text() for path in sorted(tmp_path.glob("*/*-data.csv"))]
    assert data[0] == data[1]
    assert len(set(data)) == 3
    assert len(list((tmp_path / "three").glob("*.pdf"))) == 8

    steps = json.loads(command("steps", "three/02-data.csv", "--method", "average", "--json")[1])
    names, filled = steps["labels"], []
    for merge in steps["merges"]:
        filled.append(f"{names[merge['a']]},{names[merge['b']]},{merge['height']:.1f}")
        names.append(f"{names[merge['a']]}+{names[merge['b']]}")
        filled += [f"{names[-1]},{names[u['other']]},{u['distance']:.1f}" for u in merge["updates"]]
    template, answers = tmp_path / "three" / "02-answers-template.csv", iter(filled)
    template.write_text(
        re.sub(
            r"(?m)^(merge|update),,,",
            lambda row: f"{row[1]},{next(answers)}",
            template.read_text("utf-8"),
        ),
        "utf-8",
    )
    for given in ([], ["three/02-data.csv"]):
        status, out, _err = command("check", *given, "--answers", template)
        assert (status, out.count(": right")) == (0, 10)


def test_a_comparison_needs_only_its_own_methods_to_suit_the_metric(command):
    assert command("export", "--metric", "cityblock", "--compare", "-o", "a.html")[0] == 0


def test_an_export_never_replaces_its_input(command, tmp_path):
    (tmp_path / "t.tex").write_text(table := "name,x\na,0\nb,1\nc,4\n")
    status, _out, err = command("export", "t.tex", "-o", "./t.tex")
    assert (status, "also an input" in err, (tmp_path / "t.tex").read_text()) == (2, True, table)
