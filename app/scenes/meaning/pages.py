"""The page for each topic."""

from app.errors import InputError
from app.lesson.topic_state import TopicState
from app.lesson.topics import why_not
from app.scenes.meaning import clusters, criteria, trees
from app.scenes.meaning.page import Page

_PAGES: dict[str, type[Page]] = {
    "members": clusters.MembersPage,
    "profiles": clusters.ProfilesPage,
    "heatmap": clusters.HeatMapPage,
    "distances": clusters.DistanceMapPage,
    "criteria": criteria.CriteriaPage,
    "silhouette": criteria.SilhouettePage,
    "groups": clusters.GroupsPage,
    "tanglegram": trees.TanglegramPage,
    "branches": trees.BranchesPage,
    "cophenetic": trees.CopheneticPage,
    "shares": trees.SharesPage,
}


def page(state: TopicState, topic: str) -> Page:
    data, method = state.replay.data, state.replay.method.name
    if topic == "heatmap" and data.kind == "distances":
        topic = "distances"
    if reason := why_not(topic, data, method):
        raise InputError(reason)
    return _PAGES[topic](state)
