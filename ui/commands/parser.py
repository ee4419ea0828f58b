"""The commands. Each has a module of its name, with `add_options` and `run`."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module
from typing import NoReturn

from app.errors import InputError
from app.language import LANGUAGES, N_, _

COMMANDS = {
    "steps": N_("Print every matrix and the arithmetic of every update"),
    "linkage": N_("Print SciPy’s linkage matrix as CSV"),
    "cut": N_("Print each item’s cluster as CSV"),
    "describe": N_("Say what the clusters are, how many, and how good"),
    "check": N_("Mark hand calculations"),
    "export": N_("Write a worked solution, slides, a figure or a tree"),
    "sheet": N_("Write problem sheets with their keys"),
    "examples": N_("List the built-in examples"),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            _("{problem}. See {command} --help.").format(problem=message, command=self.prog)
        )


def parser_for(command: str) -> ArgumentParser:
    """`window` stands for no command."""
    listed = "\n".join(f"  {name:<10}{_(text)}" for name, text in COMMANDS.items())
    parser = _Parser(
        "dendrostep" if command == "window" else f"dendrostep {command}",
        usage="%(prog)s [options]" if command == "examples" else "%(prog)s [FILE] [options]",
        description=_(COMMANDS[command])
        if command in COMMANDS
        else _("Opens the window. The other commands need no display:") + f"\n\n{listed}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=_("default: the system’s language"))
    import_module(f"ui.commands.{command}").add_options(parser)
    return parser
