from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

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
COURSES: dict[
    str, tuple[type[Locator | Classifier], Callable[..., Iterator[lessons.Lesson]], int]
] = {
    "locator": (Locator, lessons.locating, 9000),
    "classifier": (Classifier, lessons.classifying, 9000),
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
    photos = [photo for photo in read_photos(data / "train") if photo.source not in hold_out]
    sources = sorted({photo.source for photo in photos})
    by_source = [[photo for photo in photos if photo.source == source] for source in sources]
    drawn = [*map(designs.from_photos, by_source), *designs.from_artwork(data / "art")]
    drawn.append(designs.from_fonts())

    def any_photo() -> Photo:
        if rng.random() < MADE_UP:
            return table(rng, drawn, photos)
        photo = rng.choice(rng.choice(by_source))
        return any_photo() if photo.loose and rng.random() < 0.7 else photo

    for name in [only] if only else COURSES:
        rng, (kind, course, steps) = Random(seed), COURSES[name]
        torch.manual_seed(seed)
        network = kind().to(memory_format=torch.channels_last)
        _fit(network, _shuffled(rng, course(rng, any_photo)), round(steps * length))
        out.mkdir(exist_ok=True)
        export(network, out / f"{name}.onnx")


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
