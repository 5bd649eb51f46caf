from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import cv2
import numpy as np
import torch

from vision.shapes import blob
from vision.training import designs, lessons
from vision.training.networks import Classifier, Locator, export
from vision.training.photos import Photo, read_photos
from vision.training.tables import table

MADE_UP = 0.75


class Course(NamedTuple):
    network: type[Locator | Classifier]
    examples: Callable[[Random, Callable[[], Photo]], Iterator[lessons.Lesson]]
    steps: int
    left_out: tuple[str, ...] = ()


COURSES = {
    # That source's boxes take in the tiles' tops and sides, which the locator would learn to do.
    "locator": Course(Locator, lessons.locating, 7000, ("leomiura",)),
    "classifier": Course(Classifier, lessons.classifying, 9000),
}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), default=Path(__file__).parents[1] / "model")
@click.option("--hold-out", multiple=True, help="A source of photos to leave out, for measuring.")
@click.option("--only", type=click.Choice(list(COURSES)))
@click.option("--length", default=1.0, help="As a share of the usual number of steps.")
@click.option("--seed", default=0)
def train(
    data: Path, out: Path, hold_out: tuple[str, ...], only: str | None, length: float, seed: int
) -> None:
    """Train on DATA, which holds `train/labels.jsonl` with its photos, and `art`."""
    cv2.setNumThreads(1)
    for name in [only] if only else COURSES:
        rng, course = Random(seed), COURSES[name]
        photos = _photos(rng, data, (*hold_out, *course.left_out))
        torch.manual_seed(seed)
        network = course.network().to(memory_format=torch.channels_last)
        _fit(network, _shuffled(rng, course.examples(rng, photos)), round(course.steps * length))
        out.mkdir(exist_ok=True)
        export(network, out / f"{name}.onnx")


def _photos(rng: Random, data: Path, left_out: tuple[str, ...]) -> Callable[[], Photo]:
    """Each call gives one: mostly made up, or else from a source chosen by lot."""
    photos = [photo for photo in read_photos(data / "train") if photo.source not in left_out]
    sources = sorted({photo.source for photo in photos})
    by_source = [[photo for photo in photos if photo.source == source] for source in sources]
    drawn = [*map(designs.from_photos, by_source), *designs.from_artwork(data / "art")]
    drawn.append(designs.from_fonts())

    def any_photo() -> Photo:
        if rng.random() < MADE_UP:
            return table(rng, drawn, photos)
        photo = rng.choice(rng.choice(by_source))
        return any_photo() if photo.loose and rng.random() < 0.7 else photo

    return any_photo


def _shuffled(rng: Random, given: Iterator[lessons.Lesson]) -> Iterator[lessons.Lesson]:
    pool = list(islice(given, 1000))
    for lesson in given:
        yield pool[index := rng.randrange(len(pool))]
        pool[index] = lesson


def _fit(network: Locator | Classifier, course: Iterator[lessons.Lesson], steps: int) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.08)
    losses = []
    for step in range(1, steps + 1):
        images, answers = zip(*islice(course, network.batch), strict=True)
        batch = torch.from_numpy(blob(list(images))).contiguous(memory_format=torch.channels_last)
        with torch.autocast("cpu"):
            said = network(batch)
        loss = network.loss(said.float(), torch.from_numpy(np.stack(answers)))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 100 == 0:
            click.echo(f"{type(network).__name__} {step}/{steps}: {np.mean(losses[-100:]):.3f}")


if __name__ == "__main__":
    train()
