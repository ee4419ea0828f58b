"""dendrostep describe"""

import json
from argparse import ArgumentParser, Namespace

import numpy as np

from algorithm.validity import cross_counts
from app.errors import InputError
from app.explain.meaning.clusters import group_counts
from app.explain.meaning.criteria import why_undefined
from app.explain.narration import tie_split_note
from app.language import _
from app.lesson.display_text import in_order
from app.lesson.letters import MOST_IN_FULL
from app.lesson.replay import Replay
from app.lesson.results import compute
from app.lesson.topic_state import TopicState
from app.lesson.topics import TOPICS
from ui.commands.arguments import Input, note
from ui.commands.options import add_cut, add_data, add_json
from ui.commands.output import Output, add_output


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)
    add_cut(parser)
    add_json(parser)
    parser.add_argument(
        "--panel", choices=TOPICS, metavar="NAME", help=_("only this panel’s tables, in full")
    )
    add_output(parser)


def _groups(state: TopicState) -> list[dict[str, object]]:
    entries, partition = [], state.partition
    for group, column in enumerate(state.replay.data.groups):
        numbers, values = state.replay.group_numbers(group)
        cells = np.arange(partition.count), np.arange(len(values))
        entries.append(
            {
                "name": column.name,
                "ari": group_counts(state, group).adjusted_rand,
                "values": values,
                "table": cross_counts(partition.labels, numbers, *cells).tolist(),
            }
        )
    return entries


def _facts(state: TopicState) -> dict[str, object]:
    data, partition, findings = state.replay.data, state.partition, state.findings
    measured = data.kind == "points"
    choice, found = findings.choice(partition.count), findings.silhouettes(partition.count)
    shares = state.replay.space.shares if measured else None
    return {
        "labels": data.labels,
        "method": state.replay.method.name,
        "columns": data.columns,
        "clusters": [
            {
                "cluster": cluster + 1,
                "size": size,
                "members": [data.labels[item] for item in partition.members(cluster).tolist()],
                "means": partition.means[cluster].tolist() if measured else None,
            }
            for cluster, size in enumerate(partition.sizes.tolist())
        ],
        "silhouette": {"mean": choice.silhouette, "items": found and found.values.tolist()},
        "calinski_harabasz": choice.calinski_harabasz,
        "within_ss": choice.within_ss,
        "groups": _groups(state),
        "choices": [each._asdict() for each in findings.choices()],
        "shares": None if shares is None else shares.tolist(),
        "undefined": {
            name: why_undefined(state, name)
            for name in ("silhouette", "calinski_harabasz", "within_ss")
            if getattr(choice, name) is None
        },
    }


def _text(state: TopicState, topic: str | None) -> str:
    from app.handouts.interpretation import Interpretation
    from app.handouts.plain_text import as_lines

    writer = Interpretation(state, on_paper=False)
    return "\n".join(as_lines(writer.topic(topic) if topic else writer.blocks())).lstrip()


def run(arguments: Namespace) -> int:
    output = Output(arguments)
    if arguments.json and arguments.panel:
        raise InputError(_("Give only one of --json and --panel."))
    given = Input(arguments)
    lesson, rival = given.lesson, None
    if lesson.cut is None and not arguments.panel:
        raise InputError(_("Say where to cut, with --clusters K or --height H."))
    if arguments.panel == "tanglegram":
        methods = lesson.method, lesson.rival_method()
        results = compute(lesson, methods)
        given.replay, rival = (Replay(lesson, results, method) for method in methods)
    elif len(lesson.data) > MOST_IN_FULL and not arguments.panel:
        # Nothing reads the matrices of the merges, and the engine is quicker without them.
        given.replay = Replay.of(lesson, "ties")
    state = TopicState(given.replay, lesson, rival)
    if arguments.json:
        text = json.dumps(_facts(state), ensure_ascii=False, allow_nan=False)
    else:
        text = in_order(_text(state, arguments.panel))
    output.write(text + "\n")
    given.print_notes()
    # The text has said it already.
    if arguments.json:
        note(tie_split_note(given.replay, state.partition.kept))
    return 0
