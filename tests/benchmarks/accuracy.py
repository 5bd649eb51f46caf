"""`python -m tests.benchmarks.accuracy DATA`: how many rows the recogniser reads exactly."""

import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import numpy as np

from vision.hands import DOUBTFUL, named
from vision.reading import read_row
from vision.training import designs
from vision.training.camera import filmed
from vision.training.photos import read_photos
from vision.training.tables import table


def in_a_row(photo):
    x, y = photo.frames[:, 0].T
    return (
        len(x) > 4
        and abs(np.polyval(np.polyfit(x, y, 1), x) - y).max() < photo.frames[0, 2, 1] * 0.15
    )


def cropped(photo):
    reach = abs(photo.frames[:, 1:]).sum(axis=1) / 2 + 22
    left, top = np.maximum((photo.frames[:, 0] - reach).min(axis=0), 0).astype(int)
    right, bottom = (photo.frames[:, 0] + reach).max(axis=0).astype(int)
    return photo.image[top:bottom, left:right]


def measure(name, photos, see):
    """A flower counts as right whatever it is read as, so long as it is found."""
    count, times = Counter(), []
    for photo in photos:
        wanted = [photo.tiles[n] for n in photo.frames[:, 0, 0].argsort()]
        image, start = see(photo), perf_counter()
        read = named(row := read_row(image))
        times.append(perf_counter() - start)
        marks = [seen.confidence(tile) < DOUBTFUL for seen, tile in zip(row, read, strict=True)]
        if len(read) == len(wanted):
            judged = [
                (tile == own, mark)
                for tile, own, mark in zip(read, wanted, marks, strict=True)
                if own != "other"
            ]
            count.update(judged)
            count["exact"] += all(right for right, _ in judged)
        else:
            count["miscounted"] += 1
    wrong, right = (count[own, True] + count[own, False] for own in (False, True))
    print(
        f"| {name} | {count['exact']} of {len(photos)} | {count['miscounted']} "
        f"| {count[False, True]} of {wrong} | {count[True, True]} of {right} "
        f"| {1000 * median(times):.0f} |"
    )


def main(data):
    print("| | Exact | A tile too many or few | Wrong tiles marked | Right tiles marked | ms |")
    print("|---|--:|--:|--:|--:|--:|")
    photos = read_photos(data / "train")
    standing = [photo for photo in photos if photo.source == "leomiura" and in_a_row(photo)]
    for name, own in (("check", read_photos(data / "check")), ("leomiura", standing)):
        measure(f"{name}, cropped", own, cropped)
        measure(f"{name}, whole", own, lambda photo: photo.image)

    rng, art = Random(2027), designs.from_artwork(data / "art")
    made_up = list(filter(in_a_row, (table(rng, art, photos) for _ in range(500))))[:200]
    measure("made up", made_up, lambda photo: filmed(rng, cropped(photo), 48))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
