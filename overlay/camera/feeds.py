"""Where frames come from. Each gives the frame of this moment, never one from a buffer."""

import time
from base64 import b64decode
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread

import cv2
import numpy as np

from overlay.obs.client import Client, Lost
from overlay.store.settings import Obs, Source
from scoring.refusal import Refusal
from vision.shapes import Image

PATIENCE_S = 3
UNWANTED_S = 10


class Capture:
    """A device, a stream, or a file in a loop. It lets go once nobody has asked for a while."""

    def __init__(self, source: Source) -> None:
        self._source, self._thread = source, Thread()
        self._orders: SimpleQueue[SimpleQueue[Image | None]] = SimpleQueue()

    def frame(self) -> Image:
        self._keep_open()
        self._orders.put(order := SimpleQueue[Image | None]())
        with suppress(Empty):
            if (frame := order.get(timeout=PATIENCE_S)) is not None:
                return frame
        raise self._no_picture()

    def check(self) -> None:
        """Without waiting, so that a dead feed holds up no other."""
        self._keep_open()
        if time.monotonic() > self._last_seen + PATIENCE_S:
            raise self._no_picture()

    def _keep_open(self) -> None:
        self._wanted_until = time.monotonic() + UNWANTED_S
        if not self._thread.is_alive():
            self._last_seen, self._thread = time.monotonic(), Thread(target=self._run, daemon=True)
            self._thread.start()

    def _no_picture(self) -> Refusal:
        if self._source.kind == "device":
            return Refusal(
                "Camera {number} gives no picture. Is it unplugged, or in use by OBS?",
                number=self._source.name,
            )
        return Refusal("The video file or stream gives no picture.")

    def _run(self) -> None:
        while time.monotonic() < self._wanted_until:
            capture, played = self._opened(), False
            is_file = capture.get(cv2.CAP_PROP_FRAME_COUNT) > 0
            while time.monotonic() < self._wanted_until and capture.grab():
                played, self._last_seen = True, time.monotonic()
                if not self._orders.empty():
                    found, frame = capture.retrieve()
                    self._answer(np.asarray(frame, np.uint8) if found else None)
                if is_file:
                    time.sleep(1 / max(capture.get(cv2.CAP_PROP_FPS), 5))
            capture.release()
            if not played:
                self._answer(None)
                time.sleep(0.5)

    def _answer(self, frame: Image | None) -> None:
        while not self._orders.empty():
            self._orders.get().put(frame)

    def _opened(self) -> cv2.VideoCapture:
        name = self._source.name.strip('"')  # as Windows copies a path
        if self._source.kind == "video":
            waits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 10_000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 3000]
            return cv2.VideoCapture(name, cv2.CAP_FFMPEG, waits)
        capture = (
            cv2.VideoCapture(int(name))
            if name.isdecimal() and len(name) < 3
            else cv2.VideoCapture()
        )
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
        return capture


class ObsSource:
    """On a connection of its own, so that a frame never holds up a cue."""

    def __init__(self, source: Source, obs: Obs) -> None:
        self._name, self._obs = source.name, obs
        self._client: Client | None = None
        self._trouble: Refusal | None = None
        self._checker, self._lock = Thread(), Lock()

    def frame(self, **size: int) -> Image:
        with self._lock:
            return self._screenshot(size)

    def _screenshot(self, size: dict[str, int]) -> Image:
        if not self._obs.enabled:
            raise Refusal("Connect to OBS first.")
        self._client = client = self._client or Client(self._obs)
        options = {"imageFormat": "jpg", "imageCompressionQuality": 90, **size}
        try:
            data = client.call("GetSourceScreenshot", sourceName=self._name, **options)["imageData"]
        except Lost:
            client.close()
            self._client = None
            raise
        except Refusal:
            raise Refusal(
                "OBS has no picture from a source named {name}.", name=self._name
            ) from None
        jpeg = np.frombuffer(b64decode(data.partition(",")[2]), np.uint8)
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)

    def check(self) -> None:
        """In the background, so that a frozen OBS holds up no other feed."""
        if not self._checker.is_alive():
            self._checker = Thread(target=self._try, daemon=True)
            self._checker.start()
        if self._trouble:
            raise self._trouble.with_traceback(None)

    def _try(self) -> None:
        try:
            self.frame(imageWidth=16)
            self._trouble = None
        except Refusal as reason:
            self._trouble = reason
