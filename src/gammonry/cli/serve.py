"""`gammonry serve`"""

import threading
import webbrowser
from contextlib import closing
from typing import Annotated

import typer

DEFAULT_PORT = 2415  # 24 points, 15 checkers


def serve(
    host: Annotated[str, typer.Option(help="The loopback address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="If it is busy, a free one is taken.")
    ] = DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    seed: Annotated[
        int | None, typer.Option(help="For tests: throw the same dice in every match.")
    ] = None,
) -> None:
    """Start the game's server, and open it in your browser."""
    from gammonry.engine import Engine
    from gammonry.live import secure_dice, seeded_dice
    from gammonry.store import Store, data_folder
    from gammonry.web.app import create_app
    from gammonry.web.server import listen, run, url_of

    with listen(host, port) as listener, closing(Store.open(data_folder())) as store:
        app = create_app(store, Engine, secure_dice if seed is None else seeded_dice(seed))
        url = url_of(listener)
        print(f"gammonry is at {url} (Ctrl-C stops it)", flush=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        run(app, listener)
