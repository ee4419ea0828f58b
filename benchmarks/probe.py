"""What every measured process shares, whichever program and Qt binding it runs."""

import json
import os
import resource
import time


class Stopwatch:
    """Times an action until the event queue holds no more painting for a widget."""

    def __init__(self, qt_core, application, widget, busy=lambda: False):
        class Counter(qt_core.QObject):
            def eventFilter(counter, _watched, event):
                self.paints += event.type() == qt_core.QEvent.Type.Paint
                return False

        self.paints, self._application, self._busy = 0, application, busy
        self._waiting = qt_core.QEventLoop.ProcessEventsFlag.WaitForMoreEvents
        self._counter = Counter()
        widget.installEventFilter(self._counter)

    def settle(self):
        while self._busy():
            self._application.processEvents(self._waiting)
        quiet = 0
        while quiet < 2:
            before = self.paints
            self._application.processEvents()
            quiet = quiet + 1 if self.paints == before else 0

    def __call__(self, action, *arguments):
        before, start = self.paints, time.perf_counter()
        action(*arguments)
        self.settle()
        assert self.paints > before, "nothing was painted"
        return time.perf_counter() - start


def since_spawn():
    return time.time() - float(os.environ["SPAWNED"])


def peak_mebibytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def report(**figures):
    print(json.dumps(figures), flush=True)
    os._exit(0)
