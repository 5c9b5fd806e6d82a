"""`tourney selfplay`."""

import click
import msgspec

from engine.bots import BOTS, bot_named, self_play
from engine.refusals import Impossible
from engine.rules import RULE_SETS, rule_set
from engine.words import _, ngettext

MOST_BOARDS = 100_000


@click.command()
@click.option("--rules", default="online", show_default=True, help=f"One of: {', '.join(RULE_SETS)}.")
@click.option(
    "--bots", default="hard,medium", show_default=True, help=f"One for each side, from: {', '.join(BOTS)}."
)
@click.option("--boards", default=20, show_default=True, help="How many to play. The sides break in turn.")
@click.option("--seed", default=0, show_default=True, help="The same seed plays the same boards.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def selfplay(rules: str, bots: str, boards: int, seed: int, as_json: bool) -> None:
    """Play bots against each other."""
    if boards > MOST_BOARDS:
        raise Impossible(_("Play at most %(most)d boards in one run.", most=MOST_BOARDS), "boards")
    players = [bot_named(name.strip().lower()) for name in bots.split(",")]
    tally = self_play(rule_set(rules), players, boards, seed)
    if as_json:
        click.echo(msgspec.json.encode(tally))
        return
    for bot, wins in zip(players, tally.wins, strict=True):
        click.echo(
            ngettext(
                "%(bot)s won %(num)d board (%(percent).0f%%).",
                "%(bot)s won %(num)d boards (%(percent).0f%%).",
                wins,
                bot=_(bot.title),
                percent=100 * wins / boards,
            )
        )
    click.echo(
        _("Drawn: %(draws)d. Reached 150 strokes: %(capped)d.", draws=tally.draws, capped=tally.capped)
    )
    click.echo(_("A board took %(strokes).1f strokes on average.", strokes=tally.mean_strokes))
