"""Photos and logos. What is kept is drawn afresh, so nothing else can ride along in the file."""

import io
from hashlib import sha256

from scoring.refusal import Refusal

MOST_PIXELS = 64_000_000
KEPT_SIZE = (800, 800)


def picture(data: bytes) -> tuple[str, bytes]:
    """Its id, and itself as WebP."""
    from PIL import Image, ImageOps  # slow to import, and only an upload needs it

    try:
        image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP", "GIF"])
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image.thumbnail(KEPT_SIZE)
        ImageOps.exif_transpose(image).convert("RGBA").save(
            kept := io.BytesIO(), "WEBP", quality=90
        )
    except Image.DecompressionBombError:
        raise Refusal(
            "The picture has more than the limit of {most:,} pixels.", most=MOST_PIXELS
        ) from None
    except Exception:  # each decoder fails in its own way
        raise Refusal("This is not a PNG, JPEG, WebP or GIF picture.") from None
    return sha256(kept.getvalue()).hexdigest()[:32], kept.getvalue()
