"""Progress reports and Ctrl-C during one long call."""

import signal
import threading
from collections.abc import Callable
from types import FrameType

from . import _library

Progress = Callable[[int, int], object]
_Handler = Callable[[int, FrameType | None], object]


class Watch:
    """Holds back exceptions while C is on the stack, cancels the call, and raises them after it.

    Python runs a pending signal's handler on entry to the progress callback, before any `try` in
    it, and ctypes would swallow what the handler raised, such as KeyboardInterrupt. So the signal
    handlers themselves are wrapped for the length of the call.
    """

    def __init__(self) -> None:
        self.progress: Progress | None = None
        self.callback = _library.Report(self._report)
        self._raised: BaseException | None = None
        self._handlers: dict[int, _Handler] = {}

    def __enter__(self) -> None:
        if threading.current_thread() is threading.main_thread():
            for number in signal.SIGINT, signal.SIGTERM, signal.SIGALRM:
                handler = signal.getsignal(number)
                if callable(handler):
                    self._handlers[number] = handler
                    signal.signal(number, self._handle)

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            if signal.getsignal(number) == self._handle:
                signal.signal(number, handler)
        self._handlers.clear()
        raised, self._raised = self._raised, None
        if raised is not None:
            raise raised

    def _handle(self, number: int, frame: FrameType | None) -> None:
        try:
            self._handlers[number](number, frame)
        except BaseException as error:
            self._raised = error

    def _report(self, _user: object, done: int, total: int) -> bool:
        try:
            if self._raised is None and self.progress is not None:
                self.progress(done, total)
        except BaseException as error:
            self._raised = error
        return self._raised is not None
