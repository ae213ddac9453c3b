"""Rebuilds the font files in this folder from Debian 12's packages of Noto. It is not in the wheel.

    apt-get install fonts-noto-core fonts-noto-extra fonts-noto-cjk fonts-noto-color-emoji
    python renderer/drawing/font_files/subset.py /usr/share/fonts

The files were made from versions 20201225-1 (core, extra), 20220127+repack1-1 (CJK) and 2.042 (emoji).
"""

import io
import json
import sys
from collections.abc import Iterable
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from PIL import Image, ImageChops

HERE = Path(__file__).parent
SCRIPTS = (
    "Arabic", "Armenian", "Bengali", "Devanagari", "Ethiopic", "Georgian", "Gujarati", "Gurmukhi", "Hebrew",
    "Kannada", "Khmer", "Lao", "Malayalam", "Myanmar", "Oriya", "Sinhala", "Symbols", "Tamil", "Telugu",
    "Thai",
)  # fmt: skip
HAN = (range(0x3400, 0xA000), range(0xF900, 0xFB00), range(0x20000, 0x40000))
HAN_IN_USE = ("shift_jis_2004", "cp932", "gb2312", "big5")
"""The whole font is 16 MB, so only the Han characters of these national sets are kept."""
HAN_IN_NAMES = "𠮷"
"""In Japanese surnames, but in none of those sets."""


def cjk_characters() -> set[int]:
    han = "".join(chr(code) for block in HAN for code in block)
    in_use = "".join(han.encode(codec, "ignore").decode(codec) for codec in HAN_IN_USE)
    return set(range(0x20000)).difference(*HAN) | set(map(ord, in_use + HAN_IN_NAMES))


def subset(source: Path, characters: Iterable[int] | None = None, *, ligatures: bool = True) -> TTFont:
    font = TTFont(source, fontNumber=0, recalcTimestamp=False, recalcBBoxes=False)
    options = Options(hinting=False, layout_closure=ligatures, name_IDs=["*"], notdef_outline=True)
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap() if characters is None else characters)
    subsetter.subset(font)
    return font


def as_mask(png: bytes) -> bytes:
    """Text is drawn in one colour, so an emoji's brightness becomes its opacity, in eight steps."""
    grey, alpha = Image.open(io.BytesIO(png)).convert("RGBA").convert("LA").split()
    ink = ImageChops.multiply(grey.point(lambda level: min(255, 30 + level * 1.1)), alpha)
    steps = ink.point(lambda level: round(level * 7 / 255))
    steps.putpalette(bytes(3 * 8))
    opacities = bytes(step * 255 // 7 for step in range(8))
    steps.save(file := io.BytesIO(), "PNG", optimize=True, transparency=opacities)
    return file.getvalue()


def emoji(source: Path) -> TTFont:
    font = subset(source, ligatures=False)
    for glyph in font["CBDT"].strikeData[0].values():
        glyph.ensureDecompiled()
        glyph.imageData = as_mask(glyph.imageData)
    return font


def main(installed: Path) -> None:
    truetype, opentype = installed / "truetype/noto", installed / "opentype/noto"
    names = ["NotoSans-Bold.ttf", *(f"NotoSans{script}-Bold.ttf" for script in SCRIPTS)]
    fonts = {name: subset(truetype / name) for name in names}
    cjk = subset(opentype / "NotoSansCJK-Regular.ttc", cjk_characters(), ligatures=False)
    fonts["NotoSansCJKjp-Regular.otf"] = cjk
    fonts["NotoSansSymbols2-Regular.ttf"] = subset(truetype / "NotoSansSymbols2-Regular.ttf")
    fonts["NotoColorEmoji.ttf"] = emoji(truetype / "NotoColorEmoji.ttf")

    coverage = {name: "".join(map(chr, sorted(font.getBestCmap()))) for name, font in fonts.items()}
    (HERE / "coverage.json").write_text(json.dumps(coverage, ensure_ascii=False, indent=0) + "\n", "utf-8")
    fonts["NotoSans-Medium.ttf"] = subset(truetype / "NotoSans-Medium.ttf")
    for name, font in fonts.items():
        font.save(HERE / name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
