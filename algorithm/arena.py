"""One large array, handed out piece by piece."""

from threading import Thread

import numpy as np

_PAGE = 512
_STRETCH = 4096 * _PAGE


class Arena:
    """The first write to a page of memory is slow, so another core makes it, a stretch ahead."""

    def __init__(self, capacity: int) -> None:
        self.values = np.empty(capacity)
        self._used = self._ready = 0
        self._ahead: Thread | None = None

    def allot(self, count: int) -> int:
        """Where `count` more numbers may be written."""
        start, self._used = self._used, self._used + count
        while self._used > self._ready:
            if self._ahead:
                self._ahead.join()
            self._ready += _STRETCH
            pages = self.values[self._ready : self._ready + _STRETCH : _PAGE]
            if len(pages):
                self._ahead = Thread(target=pages.fill, args=(0,))
                self._ahead.start()
        return start
