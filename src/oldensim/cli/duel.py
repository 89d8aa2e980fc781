"""`oldensim duel`"""

from typing import TYPE_CHECKING, Annotated

import typer

from oldensim.cli.options import GameOption, LangOption, ModOption, OddsSeedOption, RulesOption, SamplesOption
from oldensim.cli.output import JsonFlag, say, say_json
from oldensim.errors import BadInput, located
from oldensim.speech import tr
from oldensim.speech.joining import headed

if TYPE_CHECKING:
    from oldensim.analysis.duel import Fighter
    from oldensim.content.schema.definitions import Pack


def duel(
    context: typer.Context,
    attacker: Annotated[str, typer.Argument(help='The stack that attacks: "100 Reaver".')],
    defender: Annotated[str, typer.Argument(help='The stack attacked: "12 Phoenix".')],
    hero: Annotated[
        str | None, typer.Option(metavar="TEXT", help='The attacker\'s hero: "attack 5, Expert Offense".')
    ] = None,
    enemy_hero: Annotated[str | None, typer.Option(metavar="TEXT", help="The defender's hero.")] = None,
    status: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help='On the attacker: "Haste 2", or a status. May be repeated.')
    ] = None,
    enemy_status: Annotated[list[str] | None, typer.Option(metavar="TEXT", help="On the defender, likewise.")] = None,
    wounds: Annotated[int, typer.Option(metavar="HP", help="What the attacker's top creature has lost.")] = 0,
    enemy_wounds: Annotated[int, typer.Option(metavar="HP", help="What the defender's has.")] = 0,
    distance: Annotated[
        int | None, typer.Option(metavar="N", help="In hexes, 1 to 12. Default: that of the attacker's natural attack.")
    ] = None,
    ability: Annotated[
        str | None, typer.Option(metavar="NAME", help="An ability, or the hero's spell, in place of the plain attack.")
    ] = None,
    samples: SamplesOption = None,
    seed: OddsSeedOption = 0,
    game: GameOption = None,
    mod: ModOption = None,
    lang: LangOption = "en",
    rules: RulesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show one stack's attack on another, and its odds, with no file."""
    from oldensim.analysis import duel as duels
    from oldensim.analysis.odds import SAMPLES
    from oldensim.analysis.wording import Teller
    from oldensim.cli import forecast
    from oldensim.cli.heading import Heading
    from oldensim.cli.layout import paragraph
    from oldensim.content.catalog import load_content
    from oldensim.content.languages import choose
    from oldensim.content.packs import guesses

    if context.args:
        raise BadInput(
            tr('give two stacks, and put each stack, hero or status in quotes: duel "100 Reaver" "12 Phoenix"')
        )
    content = load_content(game, mod or [])
    language = choose(lang, content.languages)
    first = _fighter(content.pack, tr("the attacker"), "--", attacker, hero, status or [], wounds)
    second = _fighter(
        content.pack, tr("the defender"), "--enemy-", defender, enemy_hero, enemy_status or [], enemy_wounds
    )
    fight = duels.duel(content, first, second, distance=distance, ability=ability, rules=rules)
    exchange = fight.exchange(SAMPLES if samples is None else samples, seed)
    heading = Heading(fight.start.scenario.rules, content.label, content, guesses(fight.start.used()))
    if as_json:
        say_json(heading.to_json() | fight.to_json() | exchange.to_json())
        return

    teller = Teller(fight.view, language)
    lines = [line for sentence in heading.sentences() for line in paragraph(sentence, dim=True)]
    lines += ["", *paragraph(headed(teller.narrator.who(duels.ATTACKER), teller.action(fight.action)), bold=True)]
    for sentence in (teller.stack(duels.ATTACKER), teller.stack(duels.DEFENDER), fight.manner):
        lines += paragraph(sentence, 2)
    say([*lines, *forecast.action(teller, exchange)])


def _fighter(
    pack: "Pack", role: str, prefix: str, stack: str, hero: str | None, statuses: list[str], wounds: int
) -> "Fighter":
    from oldensim.analysis.duel import fighter
    from oldensim.records import typed

    if wounds < 0:
        raise BadInput(tr("{prefix}wounds takes the HP lost, from 0, not {wounds}", prefix=prefix, wounds=wounds))
    with located(role):
        stated = typed.stack(stack, pack) | {"wounds": wounds}
    return fighter(pack, stated, hero, statuses, lambda part: prefix + part)
