"""The `tourney` command. Each subcommand lives with its feature and is imported only when called."""

import pkgutil

import click

from engine.refusals import Refusal

COMMANDS = {
    "backup": "tourney.backups.commands:backup",
    "entries": "tourney.entries.commands:entries",
    "import": "tourney.sol.commands:import_file",
    "judge": "tourney.rulebook.commands:judge",
    "organization": "tourney.access.commands:organization",
    "password": "tourney.access.commands:password",
    "renew": "tourney.backups.commands:renew",
    "restore": "tourney.backups.commands:restore",
    "selfplay": "tourney.play.commands:selfplay",
    "serve": "tourney.serve:serve",
    "token": "tourney.access.commands:token",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = pkgutil.resolve_name(COMMANDS[cmd_name])
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(refusal.message) from refusal


@click.group(cls=Commands)
@click.version_option(package_name="carrom-tourney")
def main() -> None:
    """Run carrom tournaments."""
