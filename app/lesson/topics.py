"""The questions that are asked of a finished tree, in the order of a lesson."""

from algorithm.dataset import Dataset
from app.language import N_, _

TOPICS = {
    "members": N_("Members"),
    "profiles": N_("Profiles"),
    "heatmap": N_("Heat map"),
    "distances": N_("Distance map"),
    "criteria": N_("How many"),
    "silhouette": N_("Silhouette"),
    "groups": N_("Known groups"),
    "tanglegram": N_("Tanglegram"),
    "branches": N_("Branches"),
    "cophenetic": N_("Cophenetic"),
    "shares": N_("Shares"),
}


def why_not(topic: str, data: Dataset, method: str) -> str:
    """Why the topic does not apply, if it does not."""
    if topic in ("profiles", "heatmap", "shares") and data.kind == "distances":
        return _("A distance matrix has no measurements, so it has no means, profiles or shares.")
    if topic == "groups" and not data.groups:
        return _("The table has no text column of known groups.")
    if topic == "branches" and method not in ("average", "weighted"):
        return _("Branch lengths are for average (UPGMA) and weighted (WPGMA) linkage.")
    return ""


def topics_for(data: Dataset, method: str) -> list[str]:
    return [topic for topic in TOPICS if not why_not(topic, data, method)]
