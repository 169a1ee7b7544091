"""`gammonry external`"""

from typing import Annotated

import typer

from gammonry.cli.engine import Threads, warm_up
from gammonry.rules import Money
from gammonry.text import gettext


def external(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help=gettext("0 takes a free one."))
    ] = 10000,
    ply: Annotated[int, typer.Option(help=gettext("How deep to search, 0 to 7."))] = 2,
    jacoby: Annotated[bool, typer.Option(help=gettext("Money games use the Jacoby rule."))] = True,
    beavers: Annotated[bool, typer.Option(help=gettext("Money games allow beavers."))] = False,
    threads: Threads = None,
) -> None:
    from gammonry.engine import Engine
    from gammonry.live.external import ExternalPlayer

    engine = Engine(ply, threads)
    with ExternalPlayer(port, engine, Money(jacoby=jacoby, beavers=beavers)) as player:
        warm_up(engine)
        command = f"set player 0 external 127.0.0.1:{player.server_address[1]}"
        print(gettext("In GNU Backgammon, type: %(command)s", command=command), flush=True)
        player.serve_forever()
