"""Art that a server uploads for its cards."""

import io
import struct

from PIL import ExifTags, Image, UnidentifiedImageError

MOST_BYTES = 4 * 1024 * 1024
MOST_PIXELS = 16_000_000

KINDS = ("PNG", "JPEG", "WEBP", "GIF")
KEPT_SIDE = 640
KEPT_BYTES = 60_000
BACKDROP = (40, 43, 54)
"""Shows wherever an upload is transparent."""

_TOO_MANY_PIXELS = f"That picture has more than {MOST_PIXELS // 1_000_000} million pixels."
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation."""


class ArtError(Exception):
    """Tells the uploader why their picture was refused."""


def prepared(upload: bytes) -> bytes:
    """The upload as it is stored: small, upright, opaque and with no metadata. This call blocks."""
    if len(upload) > MOST_BYTES:
        raise ArtError(f"That file is larger than {MOST_BYTES // 1024**2} MB. Save it smaller.")
    try:
        picture = _decoded(upload)
    except UnidentifiedImageError:
        raise ArtError("That file is not a PNG, JPEG, WebP or GIF picture.") from None
    except Image.DecompressionBombError:
        raise ArtError(f"{_TOO_MANY_PIXELS} Scale it down.") from None
    except (OSError, SyntaxError, ValueError, EOFError, struct.error):
        raise ArtError("That picture is damaged or cut short. Save it again.") from None
    return _encoded(picture)


def _decoded(upload: bytes) -> Image.Image:
    picture: Image.Image = Image.open(io.BytesIO(upload), formats=KINDS)
    if picture.width * picture.height > MOST_PIXELS:
        raise ArtError(f"{_TOO_MANY_PIXELS} Scale it down from {picture.width} x {picture.height}.")
    picture.draft(None, (KEPT_SIDE, KEPT_SIDE))
    if picture.mode.startswith("I"):
        # Converting would clip 16-bit greys to white.
        picture = picture.point(lambda grey: grey / 257)
    picture = picture.convert("RGBA")
    picture.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
    # Not `exif_transpose`, which rewrites the other tags and fails on damaged ones.
    if (turn := _UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1))) is not None:
        picture = picture.transpose(turn)
    # A new image has none of the upload's metadata.
    flat = Image.new("RGB", picture.size, BACKDROP)
    flat.paste(picture, mask=picture)
    return flat


def _encoded(picture: Image.Image) -> bytes:
    while True:
        for quality in (85, 70, 50):
            kept = io.BytesIO()
            picture.save(kept, "JPEG", quality=quality, optimize=True)
            if kept.tell() <= KEPT_BYTES:
                return kept.getvalue()
        picture = picture.reduce(2)
