"""Books of one chapter, made with the real book's configuration and extension."""

import shutil
from pathlib import Path

import nbformat

from pokerbook.notebooks import KERNEL
from pokerbook.site import SOURCES, build

CELLS = Path(__file__).with_name("sample_chapter.py").read_text("utf-8").split("# %%\n")[1:]


def write_chapter(path, cells=CELLS):
    title = nbformat.v4.new_markdown_cell("# A sample")
    code = [nbformat.v4.new_code_cell(cell.strip()) for cell in cells]
    nbformat.write(
        nbformat.v4.new_notebook(cells=[title, *code], metadata={"kernelspec": KERNEL}), path
    )


def built(folder, cells=CELLS):
    """The site of a book whose only page, sample.html, has these cells."""
    sources = folder / "sources"
    shutil.copytree(SOURCES / "book" / "_static", sources / "book" / "_static")
    shutil.copy(SOURCES / "_config.yml", sources)
    (sources / "_toc.yml").write_text("format: jb-book\nroot: sample\n")
    write_chapter(sources / "sample.ipynb", cells)
    return build(folder, sources)
