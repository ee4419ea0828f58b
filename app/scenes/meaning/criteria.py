"""The pages on how many clusters there are: the criteria against k, and the silhouettes."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from algorithm.history import Progress
from algorithm.profiles import means
from algorithm.validity import Silhouettes
from app.explain.meaning import criteria as words
from app.explain.meaning.clusters import cluster_name
from app.explain.meaning.criteria import CRITERIA, Criterion
from app.explain.sentence import Sentence
from app.explain.working import Working
from app.language import _
from app.lesson.findings import MOST_CHOICES
from app.scenes.meaning import tables
from app.scenes.meaning.charts import Criteria, Series, SilhouettePlot
from app.scenes.meaning.page import Page, spokes, undefined_panel
from app.scenes.model import Grid, Scatter
from app.scenes.panels import Panel

_MOST_CENTRES, _MOST_MEASURED, _MOST_QUICK_ITEMS = 30, 3, 1200


def _slow_silhouettes(page: Page) -> Hashable:
    """One pass serves all the usual cuts, and any other takes its own."""
    count = page.partition.count
    if page.replay.items <= _MOST_QUICK_ITEMS:
        return None
    return count if count > MOST_CHOICES else "usual"


class CriteriaPage(Page):
    """Opens to (criterion, k), of which the cut follows k."""

    tall = True

    @cached_property
    def _criterion(self) -> Criterion:
        cell = self.state.opened_within(len(CRITERIA), self.replay.items + 1)
        return CRITERIA[cell[0]] if cell else "silhouette"

    def slow_part(self) -> Hashable:
        return self.partition.count if self.is_wide else _slow_silhouettes(self)

    def prepare(self, progress: Progress) -> None:
        self.state.findings.choices(progress)
        words.criterion_values(self.state, "within_ss")
        self.state.findings.choice(self.partition.count, progress)

    def sentence(self) -> Sentence:
        return words.verdict(self.state)

    def main(self) -> Panel:
        state = self.state
        series = [
            Series(
                words.criterion_name(criterion),
                words.criterion_values(state, criterion),
                words.criterion_numbers(state, criterion).text,
                words.favoured(state, criterion),
                words.why_undefined(state, criterion),
            )
            for criterion in CRITERIA
        ]
        opened = CRITERIA.index(self._criterion) if state.opened else None
        scene = Criteria(series, self.partition.count, opened)
        return Panel(_("How many clusters"), _("Against k; a ring marks the best"), scene)

    def working(self) -> Working:
        return words.criterion_working(self.state, self._criterion)

    def points(self) -> Scatter:
        scene, labels = super().points(), self.partition.labels
        if self._criterion in CRITERIA[:2] or self.replay.data.kind == "distances":
            return scene
        at = scene.coordinates
        centroids = means(at, labels)
        links = spokes(at, centroids[labels], "pair")
        centres = [(centroid, "centre") for centroid in centroids[:_MOST_CENTRES]]
        if self._criterion == "calinski_harabasz":
            links += spokes(centroids, at.mean(axis=0), "new")
            centres.append((at.mean(axis=0), "new"))
        return replace(scene, links=links, centres=centres)

    def openable(self) -> tuple[Sequence[int], Sequence[int]]:
        return range(len(CRITERIA)), [self.partition.count]

    def tables(self) -> Sequence[Grid]:
        return [tables.choices_grid(self.state)]


class SilhouettePage(Page):
    """Opens to (item, 0), or to (cluster, 1) for a cluster's mean."""

    tall = True

    def slow_part(self) -> Hashable:
        return _slow_silhouettes(self)

    def prepare(self, progress: Progress) -> None:
        self.state.findings.silhouettes(max(self.partition.count, 2), progress)

    @cached_property
    def _found(self) -> Silhouettes | None:
        found = self.state.findings.silhouettes(self.partition.count)
        return None if found is None or found.mean is None else found

    def _item(self, found: Silhouettes) -> int:
        """By default the one that fits worst, of those that have an a."""
        cell = self.state.opened_within(self.replay.items, 1)
        alone = self.partition.sizes[self.partition.labels] == 1
        return cell[0] if cell else int(np.where(alone, np.inf, found.values).argmin())

    @cached_property
    def _cluster(self) -> int | None:
        cell = self.state.opened_within(self.partition.count, 2)
        return cell[0] if cell and cell[1] else None

    def sentence(self) -> Sentence:
        return words.silhouette_sentence(self.state)

    def main(self) -> Panel:
        found, title = self._found, _("Silhouettes")
        if found is None:
            return undefined_panel(title, words.why_undefined(self.state, "silhouette"))
        scene = SilhouettePlot(
            tables.silhouette_order(self.state, found),
            found.values,
            self.partition.labels,
            self.colours,
            self.replay.names.labels,
            self.replay.names.short_labels,
            found.mean or 0,
            self.state.indices.text,
            self._item(found) if self._cluster is None else None,
        )
        return Panel(title, "s = (b − a) / max(a, b)", scene)

    def working(self) -> Working | None:
        found, cluster = self._found, self._cluster
        if found and cluster is not None:
            title = _("{name}: {text}").format(
                name=cluster_name(cluster), text=_("Mean silhouette")
            )
            values = found.values[self.partition.members(cluster)]
            return words.mean_silhouette_working(self.state, values, title)
        return found and words.silhouette_working(self.state, found, self._item(found))

    def points(self) -> Scatter:
        if (found := self._found) is None:
            return super().points()
        if self._cluster is not None:
            return self.with_items(self.partition.members(self._cluster))
        item, partition, links = self._item(found), self.partition, []
        scene = self.with_items([item])
        clusters = partition.labels[item], found.neighbours[item]
        for members, role in zip(
            map(partition.members, clusters), ("pair", "union spoke"), strict=True
        ):
            others = members[members != item]
            lines = spokes(scene.coordinates[others], scene.coordinates[item], role)
            if 0 < len(others) <= _MOST_MEASURED:
                lengths = self.replay.history.initial.block(np.array([item]), others)[0].tolist()
                texts = map(self.state.distances.text, lengths)
                lines = [line._replace(text=text) for line, text in zip(lines, texts, strict=True)]
            links += lines
        return replace(scene, links=links, numbers={})

    def openable(self) -> tuple[Sequence[int], Sequence[int]]:
        return (self.tables()[0].rows.tolist() if self._found else [0]), [0]

    def tables(self) -> Sequence[Grid]:
        return [tables.silhouette_grid(self.state, self._found)] if self._found else []
