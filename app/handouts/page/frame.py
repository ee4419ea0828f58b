"""The page as one file: its markup, style, script and words, around the packed problems."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from html import escape
from string import Template

from app.handouts.html import style_sheet
from app.handouts.page.problem import in_every_language
from app.language import LANGUAGES, _, language
from resources import FOLDER


def _words() -> dict[str, str]:
    return {
        "language": LANGUAGES[language()],
        "replay": _("Replay"),
        "practise": _("Practise"),
        "method": _("Method"),
        "previous": _("Previous step"),
        "next": _("Next step"),
        "step": _("Step {number} of {count}"),
        "askNumber": _("Which problem is yours? Type its number, from 1 to {count}."),
        "noSuchNumber": _("The problems are numbered from 1 to {count}."),
        "open": _("Open it"),
        "number": _("No. {number}"),
        "change": _("Change number"),
        "check": _("Check"),
        "hint": _("Hint"),
        "firstDistances": _("Work out the first distances too"),
        "instructions": _("Each answer is marked as you give it, and you can always try again."),
        "right": _("Right."),
        "rightAs": _("Right. The matrix goes on from {value}."),
        "wrongPair": _("Not yet."),
        "wrongValue": _("Not {value}."),
        "perhaps": _("Perhaps {value}."),
        "notANumber": _("Type one number, such as 12.3. This page takes no sums."),
        "pair": _("{a} and {b}"),
        "flawless": _("Every step is right. Well done!"),
        "finished": _("The tree is finished, and right."),
        "mistakes": _("Mistakes on the way"),
        "tally": _("{kind} ({count})"),
        "merges": _("Merges done: {done} of {count}"),
        "work": _("Your work"),
        "name": _("Name"),
        "download": _("Download my answers"),
        "restart": _("Start again"),
        "confirmRestart": _("Clear your answers to this problem, and start again?"),
        "kept": _("Your work is kept in this browser."),
        "notKept": _("This browser cannot keep your work, so download it before you leave."),
    }


def framed(
    problems: Sequence[str],
    title: str,
    heading: str,
    theme: Mapping[str, str],
    roles: Mapping[str, str],
) -> str:
    """`title` names the file in a browser. A `heading` stands in place of the problems' own.

    `theme` and `roles` give colours by name.
    """

    def resource(name: str) -> str:
        return (FOLDER / "page" / name).read_text(encoding="utf-8")

    digest = hashlib.sha256("".join([language(), *problems]).encode()).hexdigest()
    settings = {"id": digest[:16], "heading": heading, "words": in_every_language(_words)}
    needs = _(
        "This page needs JavaScript, and a browser from 2023 or later. If this is a preview, open "
        "the file in a browser."
    )
    variables = "".join(f"--{name}: {colour}; " for name, colour in theme.items())
    return Template(resource("page.html")).substitute(
        language=language(),
        title=escape(title),
        needs=escape(needs),
        style=f":root {{ {variables}}}\n{style_sheet('page/page.css', roles)}",
        # No text in the JSON can then end its element.
        settings=json.dumps(settings, ensure_ascii=False).replace("<", "\\u003c"),
        problems="\n".join(
            f'<script type="text/plain" class="problem">{problem}</script>' for problem in problems
        ),
        script=resource("page.js"),
    )
