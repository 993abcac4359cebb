"""`pokerlib book` and `pokerlib lab`."""

from __future__ import annotations

import argparse
import webbrowser

from pokerbook import lab, site


def serve_book(args: argparse.Namespace) -> int:
    """Build the book, and serve it until the reader stops it."""
    print("Building the book. The first build downloads its browser runtime…", flush=True)
    folder = site.build(args.output)
    print(f"Built {folder}", flush=True)
    if not args.no_serve:
        with site.server(folder, args.port) as server:
            address = f"http://127.0.0.1:{server.server_port}/"
            print(f"The book is at {address} (Ctrl-C stops the server)", flush=True)
            if not args.no_browser:
                webbrowser.open(address)
            server.serve_forever()
    return 0


def open_lab(args: argparse.Namespace) -> int:
    """Copy the notebooks, and open JupyterLab on them."""
    site.require_extra()
    new, kept = lab.copy_notebooks(args.folder)
    lab.trust(new)
    print(f"The notebooks are in {args.folder / 'notebooks'}")
    for path in kept:
        print(f"Kept your {path}, which differs from the book's. Move it away to get a fresh one.")
    options = [*args.extra, *["--no-browser"] * args.no_browser]
    options += [] if args.port is None else [f"--port={args.port}"]
    return 0 if args.copy_only else lab.launch(args.folder, options)
