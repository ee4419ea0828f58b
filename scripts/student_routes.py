"""What the textbooks teach: the update formula's weights, the routes and the scales."""

METHODS = ("single", "complete", "average", "ward", "weighted", "centroid", "median")
ON_SQUARES = ("ward", "centroid", "median")
ON_DISTANCES = ("distance", "half")  # the scales whose cells hold plain distances
# The methods that can be worked by each route. The last two need points.
ROUTES = {
    "formula": METHODS,
    "members": ("single", "complete", "average", "weighted"),
    "centroids": ON_SQUARES,
    "sums": ("ward",),
}
METRICS = {"cityblock": sum, "chebyshev": max, "sqeuclidean": lambda gaps: sum(g * g for g in gaps)}


def routes_of(method, has_points):
    routes = [route for route, methods in ROUTES.items() if method in methods]
    return [route for route in routes if has_points or route in ("formula", "members")]


def scales_of(method):
    squared = ["squared"] if method in ON_SQUARES else []
    return [*ON_DISTANCES, *squared, *(["sse", "cumulative"] if method == "ward" else [])]


def from_square(square, scale):
    """What a cell on this scale holds for a squared distance."""
    if scale in ON_DISTANCES:
        return square**0.5
    return square if scale == "squared" else square / 2


def to_square(cell, scale):
    if scale in ON_DISTANCES:
        return cell**2
    return cell if scale == "squared" else cell * 2


def weights(method, na, nb, nk):
    """Lance and Williams's weights of d(k, a), d(k, b) and d(a, b), and their denominator."""
    n = na + nb
    return {
        "average": ([na, nb, 0], n),
        "weighted": ([1, 1, 0], 2),
        "ward": ([nk + na, nk + nb, -nk], nk + n),
        "centroid": ([na * n, nb * n, -na * nb], n * n),
        "median": ([2, 2, -1], 4),
    }[method]
