"""Prints the ranger's guide, in each of its languages, onto one A4 page."""

import base64
import io
import re
from pathlib import Path

from markdown_it import MarkdownIt
from screens import picture

from tests.support.browser import launch
from tests.support.gallery import MIDWAY, at

DOCS = Path(__file__).parents[2] / "docs"
GUIDES = {"en": "guide", "cs": "guide.cs"}
STYLE = """
@page { size: A4; margin: 13mm 15mm }
body { font: 10.4pt/1.32 "DejaVu Sans", sans-serif; color: #1c241c; margin: 0 }
h1 { font: bold 20pt "DejaVu Serif", serif; color: #24472f; margin: 0 0 2mm }
h2 { font: bold 11.5pt "DejaVu Serif", serif; color: #24472f; margin: 3.5mm 0 1.2mm;
     border-bottom: 0.5mm solid #e0a91c; clear: both }
p, ol { margin: 1mm 0 } ol { padding-left: 6mm }
table { border-collapse: collapse; width: 100% } thead { display: none }
td { padding: 0.7mm 3mm 0.7mm 0; border-bottom: 0.15mm solid #ccc; vertical-align: top }
td:first-child { width: 36% }
img { float: right; width: 46mm; margin: 0 0 2mm 5mm; image-rendering: pixelated }
"""


def main() -> None:
    browser = launch()
    for language, name in GUIDES.items():
        file = io.BytesIO()
        picture(at(MIDWAY, language=language).view).save(file, "PNG")
        screen = base64.b64encode(file.getvalue()).decode()
        text = MarkdownIt().enable("table").render((DOCS / f"players/{name}.md").read_text())
        page = browser.new_page()
        page.set_content(
            f'<!doctype html><html lang="{language}"><style>{STYLE}</style>'
            f'<img src="data:image/png;base64,{screen}">{text}'
        )
        pdf = page.pdf(prefer_css_page_size=True)
        if len(re.findall(rb"/Type\s*/Page\b", pdf)) != 1:
            raise SystemExit(f"docs/players/{name}.md no longer fits on one page")
        (DOCS / "print" / f"{name}.pdf").write_bytes(pdf)


if __name__ == "__main__":
    main()
