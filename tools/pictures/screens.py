"""Writes docs/players/screens.md and its pictures from the scenes that the tests draw too."""

import io
import re
from pathlib import Path

from PIL import Image, ImageOps

from companion.console.paint import paint
from hardware.frames import png
from tests.support.gallery import SCENES

DOCS = Path(__file__).parents[2] / "docs"
FOLDER = DOCS / "pictures" / "screens"
COLUMNS = 3
INTRO = """# The screens

The display's own pixels at twice their size, in English, with the sample box or an empty one.
[Controls](controls.md) says what to press. `make pictures` writes this page.
"""


def file_name(caption: str) -> str:
    return re.sub(r"\W+", "-", caption.lower()).strip("-") + ".png"


def picture(view) -> Image.Image:
    glass = Image.open(io.BytesIO(png(paint(view))))
    return ImageOps.expand(glass.resize((256, 128), Image.Resampling.NEAREST), 6)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for old in FOLDER.glob("*.png"):
        old.unlink()
    page = [INTRO]
    for section, scenes in SCENES.items():
        cells = []
        for caption, scene in scenes:
            view = scene().view
            picture(view).save(FOLDER / file_name(caption), optimize=True)
            path = f"../pictures/screens/{file_name(caption)}"
            cells.append(f"![{view.name}]({path})<br>{caption} (`{view.name}`)")
        rows = [cells[at : at + COLUMNS] for at in range(0, len(cells), COLUMNS)]
        table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
        page.append(f"## {section}\n\n{'| ' * COLUMNS}|\n{'|---' * COLUMNS}|\n{table}")
    (DOCS / "players/screens.md").write_text("\n".join(page))


if __name__ == "__main__":
    main()
