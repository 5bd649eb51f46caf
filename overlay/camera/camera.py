"""The service's side of the camera. It loads no OpenCV, and works without it."""

import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from subprocess import list2cmdline
from threading import Thread
from typing import Any

from overlay.store.settings import Settings
from overlay.worker import Worker
from scoring.refusal import Refusal

LOOK_EVERY_S = 1


def need_opencv() -> None:
    try:
        import_module("cv2")
    except ModuleNotFoundError:
        raise Refusal(
            "The camera needs Tenbo's vision extra. Add it with: {command}",
            command=list2cmdline([sys.executable, "-m", "pip", "install", "opencv-python~=4.10"]),
        ) from None
    except ImportError as error:
        raise Refusal(
            "OpenCV cannot start ({cause}). On Debian or Ubuntu, install libgl1 and libglib2.0-0.",
            cause=str(error),
        ) from None


class Camera:
    def __init__(
        self, settings: Callable[[], Settings], folder: Path, changed: Callable[[], None]
    ) -> None:
        self._settings, self._changed = settings, changed
        self._worker = Worker(patience_s=30)
        self.learnt = folder / "tiles.npy"  # the venue's own tiles
        self.trouble: Refusal | None = None
        Thread(target=self._keep_watch, daemon=True).start()

    def ask(self, function: str, *arguments: object) -> Any:
        """One of `eye.py`."""
        self._worker.call("overlay.camera.camera:need_opencv")
        return self._worker.call(f"overlay.camera.eye:{function}", *arguments)

    def _keep_watch(self) -> None:
        """The feeds are kept open, because a camera takes seconds to open."""
        while True:
            time.sleep(LOOK_EVERY_S)
            settings, trouble = self._settings(), None
            if settings.regions:
                try:
                    self.ask("watch", settings)
                except Refusal as reason:
                    trouble = reason
            if str(trouble) != str(self.trouble):
                self.trouble = trouble
                self._changed()
