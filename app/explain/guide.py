"""The built-in guide."""

from dataclasses import dataclass

from algorithm.expression import Call, Expression, Sum, Symbol, whole
from algorithm.methods import METHODS
from app.explain.working import Line, in_symbols
from app.language import _, joined
from app.lesson.terms import method_advice, method_idea, method_title


@dataclass(frozen=True)
class Section:
    heading: str
    parts: tuple[str | Line, ...]
    solution: tuple[str | Line, ...] = ()
    """Hidden until asked for."""


def _method(name: str) -> Section:
    line = in_symbols(METHODS[name].formula, "d", {x: x for x in ("k", "a", "b", "ab")})
    return Section(method_title(name), (joined(method_idea(name), method_advice(name)), line))


def _proof() -> Section:
    def square(vector: Expression) -> Expression:
        return Call((vector,), "norm") ** 2

    x, c, delta = Symbol("x"), Symbol("c"), Symbol("Δ", role="new")
    n_a, n_b, c_a, c_b = (Symbol(letter, side) for letter in "nc" for side in "AB")
    both, ss_a, ss_b = (Symbol("SS", arguments=(name,)) for name in ("A ∪ B", "A", "B"))
    over_a, n, result = Symbol("Σ", "A"), n_a + n_b, n_a * n_b / (n_a + n_b) * square(c_a - c_b)
    return Section(
        _("Exercise: Ward’s centroid formula"),
        (
            _(
                "SS is the sum of squared distances from a cluster’s members to its centroid. "
                "Show that merging A and B raises it by"
            ),
            Line((delta, "=", both - ss_a - ss_b, "=", result)),
            _("Hint: with c the centroid of A ∪ B, write each member x of A as follows."),
            Line((x - c, "=", Sum((Call((x - c_a,), "vector"), c_a - c), ("+",)))),
        ),
        (
            _(
                "Expand the square for each member x of A, and add up. The cross terms cancel, "
                "because deviations from a centroid sum to zero:"
            ),
            Line((over_a * square(x - c), "=", ss_a + n_a * square(c_a - c))),
            _("The same holds for B. The two sums together are SS(A ∪ B), so"),
            Line((delta, "=", n_a * square(c_a - c) + n_b * square(c_b - c))),
            _("The new centroid is the mean of the old ones, weighted by size. Therefore"),
            Line((c_a - c, "=", n_b / n * (c_a - c_b), ",", c_b - c, "=", n_a / n * (c_b - c_a))),
            _("Put these in, and cancel one factor of the total size:"),
            Line(
                (delta, "=", (n_a * n_b**2 + n_b * n_a**2) / n**2 * square(c_a - c_b), "=", result)
            ),
            _(
                "For two single items Δ is half their squared distance. That is why SciPy reports "
                "the height as"
            ),
            Line((Symbol("d", role="new") ** 2, "=", whole(2) * Symbol("Δ"))),
        ),
    )


def sections() -> list[Section]:
    return [
        Section(
            _("How it works"),
            (
                _(
                    "Every item starts as its own cluster. The closest two clusters merge, the "
                    "new cluster’s distances to the others are worked out, and this repeats until "
                    "one cluster is left. The methods differ only in that update. Below, a and b "
                    "merge, k is another cluster, and n is a cluster’s size."
                ),
            ),
        ),
        *map(_method, METHODS),
        Section(
            _("Scales"),
            (
                _(
                    "Books print the same merge on different scales. For Ward’s method these are "
                    "the distance d, its square, the growth in the sum of squares Δ = d²/2, and "
                    "the running total of Δ; biologists halve the height. The tree is the same on "
                    "all of them. Choose your book’s under Scale in the toolbar."
                ),
            ),
        ),
        Section(
            _("Choosing a method"),
            (
                _(
                    "Ward’s method is the usual first choice for measurements. Each merge loses "
                    "as little as possible of what the cluster means tell you, and noise seldom "
                    "chains its clusters together. Standardize first if the columns have "
                    "different units."
                ),
                _(
                    "Choose the method from what a cluster should mean in your problem, before "
                    "you see the trees. Every method finds clusters, even in noise, so trying "
                    "them all and reporting the most convenient proves nothing. If sound methods "
                    "disagree, that is the finding, and it should be reported."
                ),
            ),
        ),
        Section(
            _("How k-means differs"),
            (
                _(
                    "k-means needs the number of clusters, k, in advance. It then moves items "
                    "between clusters to lower the sum of squares, and its result depends on "
                    "where it starts. Agglomerative clustering needs no k: one tree holds a "
                    "grouping for every k, and you cut it afterwards. In return it never undoes a "
                    "merge, and its work grows with the square of the number of items."
                ),
            ),
        ),
        _proof(),
    ]
