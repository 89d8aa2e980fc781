"""`oldensim serve`"""

from typing import Annotated

import typer

from oldensim.cli.options import GameOption, ModOption, RulesOption
from oldensim.cli.output import say, styled

USUAL_PORT = 8177


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1. 0 takes any free one.")] = USUAL_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    agent: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also offer this agent: module:name, or search@N.")
    ] = None,
    game: GameOption = None,
    mod: ModOption = None,
    rules: RulesOption = None,
) -> None:
    """Open the web app: set up a fight, play it, analyse it and watch it again."""
    import webbrowser
    from threading import Thread

    from oldensim.web.served import Served
    from oldensim.web.serving import listen, run

    with listen(port) as socket:
        served, address = Served(game, mod or [], rules, agent or []), f"http://127.0.0.1:{socket.getsockname()[1]}/"
        content = served.content
        say([styled(". ".join(filter(None, [f"Content {content.label}", content.origin])), dim=True)])
        say([styled(f"oldensim is at {address} and its API at {address}docs. Ctrl-C stops it.")])
        if not no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        run(served, socket)
