"""The `dendrostep` command. Qt is loaded only for a window or a picture."""

import errno
import gc
import io
import locale
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from importlib import import_module

from app.errors import InputError
from app.language import set_language, supported
from app.lesson.display_text import in_order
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
    # Modules last, so the collector need not go through them: now, later or at exit.
    gc.disable()
    module = import_module(f"ui.commands.{command}")
    gc.freeze()
    gc.enable()
    status: int = module.run(parser_for(command).parse_args(words))
    sys.stdout.flush()
    return status


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # A Windows program with no console has none of them.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return invalid or isinstance(error, BrokenPipeError)


def _print_error(text: str) -> None:
    print(f"dendrostep: {in_order(text)}", file=sys.stderr)


def main(words: Sequence[str] | None = None, complain: Callable[[str], None] = _print_error) -> int:
    _prepare_streams()
    try:
        return _run(sys.argv[1:] if words is None else words)
    except (InputError, MemoryError) as error:
        complain(str(error if isinstance(error, InputError) else out_of_memory()))
        return 2
    except OSError as error:
        # Python flushes again as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):
            return 0
        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


def window_main(words: Sequence[str] | None = None) -> int:
    """`dendrostep-window`, for a double click: no one would see a printed error."""
    from ui.common.launch import alert

    def complain(text: str) -> None:
        _print_error(text)
        alert(text)

    return main(words, complain)


if __name__ == "__main__":
    sys.exit(main() if sys.stderr else window_main())
