"""A runner whose job ends only when, and how, the test says."""

from app.errors import InputError
from app.jobs import unwatched


class Later:
    def __init__(self):
        self._job = None

    @property
    def busy(self):
        return self._job is not None

    def start(self, job, done, failed):
        self._job = job, done, failed

    def cancel(self):
        self._job = None

    def wait(self, seconds=None):
        if self.busy and seconds is None:
            self.finish()

    def finish(self):
        (job, done, failed), self._job = self._job, None
        try:
            result = job(unwatched)
        except InputError as error:
            failed(error)
        else:
            done(result)

    def fail(self):
        (_job, _done, failed), self._job = self._job, None
        failed(InputError("There is not enough memory."))

    def finish_all(self):
        while self.busy:
            self.finish()
