"""`gammonry external`"""

from typing import Annotated

import typer

from gammonry.cli.engine import Threads, warm_up
from gammonry.rules import Money


def external(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 10000,
    ply: Annotated[int, typer.Option(help="How deep to search, 0 to 7.")] = 2,
    jacoby: Annotated[bool, typer.Option(help="Money games use the Jacoby rule.")] = True,
    beavers: Annotated[bool, typer.Option(help="Money games allow beavers.")] = False,
    threads: Threads = None,
) -> None:
    """Take a seat in GNU Backgammon, as its external player. Ctrl-C leaves."""
    from gammonry.engine import Engine
    from gammonry.live.external import ExternalPlayer

    engine = Engine(ply, threads)
    with ExternalPlayer(port, engine, Money(jacoby=jacoby, beavers=beavers)) as player:
        warm_up(engine)
        address = f"127.0.0.1:{player.server_address[1]}"
        print(f"In GNU Backgammon, type: set player 0 external {address}", flush=True)
        player.serve_forever()
