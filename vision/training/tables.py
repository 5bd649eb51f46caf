"""A made-up table seen from above: a hand, and all that lies about it."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from scoring.tiles import KINDS, RED_FIVES
from vision.shapes import BACK, Floats, Image, resized
from vision.training.designs import Design
from vision.training.photos import Photo
from vision.training.sets import TileSet, near

WIDTH, HEIGHT = 960, 400
FELTS = [(70, 130, 30), (50, 80, 15), (150, 100, 30), (90, 45, 20), (40, 40, 40), (150, 150, 60)]
FELTS += [
    (215, 185, 100),
    (90, 140, 190),
    (215, 220, 222),
    (50, 40, 130),
    (60, 170, 90),
    (130, 130, 130),
]
RAILS = ((30, 30, 30), (225, 228, 230), (90, 150, 200), (35, 50, 90), (150, 150, 150))
# Blank faces and fives are the hard ones, so they come up most.
BAG = (*KINDS, *RED_FIVES, *RED_FIVES, "5m", "5p", "5s", "5z", "5z", "5z", "1s")

Laid = tuple[str, float, float, float]  # the tile, its centre, and its turn in degrees


def table(rng: Random, designs: Sequence[Design], photos: Sequence[Photo]) -> Photo:
    tiles, image = TileSet(rng, designs), _surface(rng, photos)
    while abs(tiles.back - image[HEIGHT // 2, ::40].mean(axis=0)).max() < 45:
        tiles = TileSet(rng, designs)  # nobody buys backs that vanish on their mat
    _clutter(rng, image, tiles)
    laid = _hand(rng, tiles, HEIGHT / 2)
    for side in (-1, 1):
        away = HEIGHT / 2 + side * tiles.height * rng.choice([1.02, 1.6, 2, 2.4])
        if (lot := rng.random()) < 0.15:
            laid += _hand(rng, tiles, away)[rng.randrange(8) :][: rng.randint(1, 14)]
        elif lot < 0.22:
            laid += [(BACK, 80 + n * tiles.width, away, 0) for n in range(rng.randint(3, 17))]
        elif lot < 0.3:
            spots = rng.sample(range(60, WIDTH, 85), rng.randint(1, 6))
            laid += [
                (rng.choice(BAG), x, HEIGHT / 2 + side * 140, rng.uniform(0, 360)) for x in spots
            ]
    frames = np.array([_frame(tiles, *own[1:]) for own in laid], np.float32)
    _bodies(rng, image, tiles, frames)
    for (tile, *_), frame in zip(laid, frames, strict=True):
        _paste(image, tiles.face(tile), tiles.outline, frame)
    return Photo(image, [own[0] for own in laid], frames)


def _hand(rng: Random, tiles: TileSet, y: float) -> list[Laid]:
    laid: list[Laid] = []
    x, seam, untidy = (
        rng.uniform(40, 120),
        rng.choice([-0.5, 0, 0, 0.5, 1, 2.5]),
        rng.choice([0.2, 1, 2.5]),
    )
    upside_down, last = rng.choice([0, 0, 0.3]), rng.uniform(0.6, 1) * WIDTH - 90
    while x < last:
        tile = rng.choice(BAG)
        run = rng.choice([[tile]] * 10 + [[tile] * 2, [tile] * 3] * 2 + [[BACK, tile, tile, BACK]])
        for tile in run:
            sideways = rng.random() < 0.1
            across = tiles.height if sideways else tiles.width
            low = (
                y
                + rng.gauss(0, untidy)
                + sideways * rng.choice([1, 1, 0, -1]) * (tiles.height - tiles.width) / 2
            )
            turn = (
                rng.gauss(0, untidy * 0.7)
                + 180 * (rng.random() < upside_down)
                + sideways * rng.choice([90, -90])
            )
            laid.append((tile, x + across / 2, low, turn))
            if sideways and rng.random() < 0.08:  # an added kan
                laid.append((tile, x + across / 2, low - tiles.width, turn))
            x += across + seam + abs(rng.gauss(0, untidy * 0.5))
        if rng.random() < 0.16:
            x += rng.uniform(4, 75)
    return laid


def _frame(tiles: TileSet, x: float, y: float, turn: float) -> list[tuple[float, float]]:
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    return [
        (x, y),
        (tiles.width * cos, tiles.width * sin),
        (-tiles.height * sin, tiles.height * cos),
    ]


def _fill(image: Image, points: Floats, colour: Floats) -> None:
    hull = cv2.convexHull(np.asarray(points * 16, np.int32))
    cv2.fillConvexPoly(image, hull, colour.tolist(), cv2.LINE_AA, 4)


def _bodies(rng: Random, image: Image, tiles: TileSet, frames: Floats) -> None:
    """The shadows, then the sides that lean away from the camera: white, and the back's colour."""
    signs = np.array([(-1, -0.85), (-0.8, -1), (0.8, -1), (1, -0.85)]) * 0.49
    outlines = frames[:, :1] + np.r_[signs, -signs] @ frames[:, 1:]
    lean = np.array(
        [
            rng.gauss(0, rng.choice([3, 3, 14])),
            rng.choice([1, 1, -1]) * rng.choice([3, 15, 35, 55]) * rng.uniform(0.4, 1),
        ]
    )
    spread = rng.choice([0, 0.02, 0.06])
    leans = lean - (frames[:, 0] - (WIDTH / 2, HEIGHT / 2)) * (spread, 0)
    shadow, cast = (
        np.full((HEIGHT // 4, WIDTH // 4), 255, np.uint8),
        (rng.gauss(0, 7), rng.gauss(0, 7)),
    )
    dark = np.array([rng.uniform(90, 240)], np.float32)
    for outline, own in zip(outlines, leans, strict=True):
        _fill(shadow, np.r_[outline + own, outline + own + cast] / 4, dark)
    soft = cv2.cvtColor(
        resized(np.asarray(cv2.blur(shadow, (3, 3))), WIDTH, HEIGHT), cv2.COLOR_GRAY2BGR
    )
    cv2.multiply(image, soft, image, 1 / 255)
    light, seam, white = rng.uniform(0.55, 1.05), rng.uniform(0.25, 0.95), rng.uniform(0.55, 0.8)
    for colour, depth in ((tiles.back, 1), (tiles.white, white)):
        for outline, own in zip(outlines, leans, strict=True):
            side = np.r_[outline, outline + own * depth]
            _fill(image, side, colour * light * seam)
            _fill(
                image, (side - side.mean(axis=0)) * (0.95, 0.99) + side.mean(axis=0), colour * light
            )


def _paste(image: Image, face: Image, outline: Floats, frame: Floats) -> None:
    low = np.clip(frame[0] - 46, 0, (WIDTH, HEIGHT)).astype(int)
    under = image[low[1] : low[1] + 92, low[0] : low[0] + 92]
    if under.size:
        axes = frame[1:].T / face.shape[1::-1]
        matrix = np.c_[axes, frame[0] - low - axes @ (np.array(face.shape[1::-1]) - 1) / 2]
        size = under.shape[1::-1]
        alpha = cv2.warpAffine(outline, matrix, size)
        over = cv2.warpAffine(face, matrix, size, borderMode=cv2.BORDER_REPLICATE)
        under[:] = cv2.blendLinear(over, under, alpha, 1 - alpha)


def _surface(rng: Random, photos: Sequence[Photo]) -> Image:
    noise = np.random.default_rng(rng.getrandbits(32))
    if rng.random() < 0.25:  # the part of a photo above its tiles
        photo = rng.choice([photo for photo in photos if photo.source != "hk" and not photo.loose])
        if (top := int((photo.frames[:, 0, 1] - photo.frames[:, 2, 1]).min())) > 80:
            return resized(
                photo.image[:top, :, rng.choice([[0, 1, 2], [2, 1, 0]])], WIDTH, HEIGHT
            ).copy()
    grain = noise.normal(
        1, rng.uniform(0, 0.12), (rng.choice([6, 60, 200]), rng.choice([6, 120, 300]), 1)
    )
    felt = np.clip(grain * near(rng, rng.choice(FELTS), 16), 0, 255).astype(np.uint8)
    return resized(felt, WIDTH, HEIGHT)


def _clutter(rng: Random, image: Image, tiles: TileSet) -> None:
    """Rails, sticks, dice, cards, fingers and print: what is pale or patterned, and no tile."""

    def block(x: float, y: float, width: float, height: float, turn: float, colour: Floats) -> None:
        _fill(image, np.asarray(cv2.boxPoints(((x, y), (width, height), turn)), np.float32), colour)

    for _ in range(rng.choice([0, 1, 1, 2, 3])):
        thick, rail = rng.uniform(4, 110), near(rng, rng.choice(RAILS), 8)
        y = HEIGHT / 2 + rng.choice([1, 1, -1]) * (
            tiles.height / 2 + thick / 2 + rng.expovariate(0.04)
        )
        block(WIDTH / 2, y, WIDTH * 2, thick, rng.gauss(0, 0.5), rail)
        block(WIDTH / 2, y + rng.gauss(0, thick / 3), WIDTH * 2, 3, 0, rail * rng.uniform(0.5, 1.1))
    for _ in range(rng.choice([0, 2, 6, 12])):
        x, y, turn = (
            rng.uniform(0, WIDTH),
            rng.uniform(0, HEIGHT),
            rng.choice([0, rng.uniform(0, 180)]),
        )
        anything = near(rng, (128, 128, 128), 90)
        match rng.randrange(7):
            case 0:
                block(x, y, 150, 16, turn, rng.choice([tiles.white, anything]))
                cv2.circle(image, (int(x), int(y)), 5, (30, 30, 200), -1, cv2.LINE_AA)
            case 1:
                block(x, y, 22, 22, turn, tiles.white)
                cv2.circle(
                    image, (int(x), int(y)), 4, (30, 30, rng.choice([30, 200])), -1, cv2.LINE_AA
                )
            case 2:
                block(
                    x,
                    y,
                    rng.uniform(110, 300),
                    rng.uniform(30, 160),
                    turn,
                    rng.choice([tiles.white, anything]),
                )
            case 3:
                skin = near(rng, (150, 175, 225), 8) * rng.uniform(0.5, 1)
                for n in range(rng.randint(1, 4)):
                    finger = (x + n * 36, y), (38, rng.uniform(90, 170)), turn / 6
                    cv2.ellipse(
                        image, finger, (skin * rng.uniform(0.85, 1)).tolist(), -1, cv2.LINE_AA
                    )
            case 4:  # books, boxes and cables
                for n in range(rng.randint(2, 7)):
                    block(
                        x + n * 24,
                        y,
                        rng.uniform(3, 26),
                        rng.uniform(90, 220),
                        turn / 9,
                        near(rng, (170, 170, 170), 70),
                    )
            case _:
                text, colour = (
                    f"{rng.getrandbits(20):X}",
                    rng.choice([tiles.white, anything]).tolist(),
                )
                cv2.putText(
                    image, text, (int(x), int(y)), 0, rng.uniform(0.6, 2), colour, rng.randint(1, 4)
                )
