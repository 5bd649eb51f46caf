"""Pictures in, and a picture out with the reading drawn on it."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image as Pillow

from vision.hands import DOUBTFUL
from vision.reading import Seen
from vision.shapes import Image, resized


def from_pillow(picture: Pillow.Image) -> Image:
    return np.ascontiguousarray(np.asarray(picture.convert("RGB"))[..., ::-1])


def jpeg(image: Image, most_width: int) -> bytes:
    scale = min(most_width / image.shape[1], 1)
    small = resized(image, image.shape[1] * scale, image.shape[0] * scale)
    return cv2.imencode(".jpg", small)[1].tobytes()


def annotated(image: Image, row: Sequence[Seen], tiles: Sequence[str]) -> Image:
    """Each tile is boxed and named: in green, or with a question mark in red."""
    drawn = image.copy()
    for seen, tile in zip(row, tiles, strict=True):
        left, top, right, bottom = seen.box
        sure, size = seen.confidence(tile) >= DOUBTFUL, min(right - left, bottom - top)
        colour, pen = (60, 170, 0) if sure else (40, 40, 230), max(size // 30, 1)
        cv2.rectangle(drawn, (left, top), (right, bottom), colour, pen)
        line = max(top, size * 2 // 5)
        cv2.rectangle(drawn, (left, line - size * 2 // 5), (right, line), colour, cv2.FILLED)
        corner, label = (left + pen, line - size // 12), tile + "?" * (not sure)
        cv2.putText(drawn, label, corner, 0, size / 90, (255, 255, 255), pen, cv2.LINE_AA)
    return drawn
