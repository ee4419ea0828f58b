"""The `dendrostep` command. Qt is loaded only for a window or a picture."""

import io
import locale
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from app.errors import InputError
from app.language import set_language, supported
from app.limits import out_of_memory


def _system_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return supported(next(filter(None, names), None) or locale.getlocale()[0] or "")


def _run(words: Sequence[str]) -> int:
    # The language comes first, so that help and complaints about the rest are in it.
    early = ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--lang", nargs="?")
    chosen, rest = early.parse_known_args(words)
    set_language(supported(chosen.lang or _system_language()))

    from ui.commands.parser import COMMANDS, parser_for

    words = list(words)
    command = words.pop(words.index(rest[0])) if rest and rest[0] in COMMANDS else "window"
    arguments = parser_for(command).parse_args(words)
    status: int = import_module(f"ui.commands.{command}").run(arguments)
    sys.stdout.flush()
    return status


def main(words: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        return _run(sys.argv[1:] if words is None else words)
    except (InputError, MemoryError) as error:
        print(
            f"dendrostep: {error if isinstance(error, InputError) else out_of_memory()}",
            file=sys.stderr,
        )
        return 2
    except OSError as error:
        # Python flushes again as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        print(f"dendrostep: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
