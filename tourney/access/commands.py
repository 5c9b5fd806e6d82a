"""Commands for getting in without a browser."""

import asyncio
import re

import click
import msgspec
from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _, listed
from tourney.access import passwords
from tourney.access.actors import first_organization, issue_token
from tourney.access.signing_in import find_account, set_password
from tourney.access.staffing import LIFETIME, invite_owner
from tourney.access.tables import Account, Organization
from tourney.settings import Settings, database_option
from tourney.storage.connections import check_exists
from tourney.storage.database import Database
from tourney.storage.transaction import Tx
from tourney.web.serving.network import own_address
from tourney.web.shapes import Name


def _web_address(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is not None and not re.fullmatch(r"https?://[\w.:\[\]-]+/?", url):
        raise click.BadParameter("give a whole address with no path, such as https://carrom.example.org")
    return url


public_url_option = click.option(
    "--public-url",
    callback=_web_address,
    help="The address that people use, if it is not this machine's own.",
)


@click.command()
@database_option
def token(database: str) -> None:
    """Print a new API token for the first organization."""
    with Database(database) as db, db.writing() as tx:
        _token, secret = issue_token(tx, first_organization(tx).id, _("Command-line token"))
    click.echo(secret)


@click.command()
@click.argument("login", required=False)
@database_option
def password(login: str | None, database: str) -> None:
    """Set a new password for LOGIN, and sign it out everywhere. With one owner, LOGIN can be left out."""
    check_exists(database)
    with Database(database) as db:
        with db.reading() as tx:
            account = _account(tx, login)
        question = _("New password for %(login)s", login=account.login)
        typed = click.prompt(question, hide_input=True, confirmation_prompt=True)
        password_hash = asyncio.run(passwords.hashed(typed))
        with db.writing() as tx:
            set_password(tx, tx.lock(Account, account.id), password_hash)
    click.echo(_("The password is changed, and %(login)s is signed out everywhere.", login=account.login))


def _account(tx: Tx, login: str | None) -> Account:
    owners = tx.scalars(select(Account).where(Account.is_owner).order_by(Account.login).limit(20)).all()
    if not owners:
        raise Impossible(_("There is no account yet. Run “tourney serve”, and open the link that it prints."))
    if login is None and len(owners) == 1:
        return owners[0]
    if login and login.isprintable() and (account := find_account(tx, login)):
        return account
    logins = listed([owner.login for owner in owners])
    raise Impossible(_("Give the user name of an account. The owners' are: %(logins)s.", logins=logins))


@click.command()
@click.argument("name")
@database_option
@public_url_option
def organization(name: str, database: str, public_url: str | None) -> None:
    """Start another organization, and print the one-time link that makes its owner's account."""
    from tourney.app import application  # The other commands start faster without it.

    try:
        msgspec.convert(name, Name)
    except (msgspec.ValidationError, UnicodeError):
        raise Impossible(_("An organization's name is one line of up to 120 characters.")) from None
    with Database(database) as db, db.writing() as tx:
        key = invite_owner(tx, tx.insert(Organization(name=name.strip(), created_at=tx.now)).id)
    address = own_address(Settings(database=database, host="0.0.0.0", public_url=public_url))
    click.echo(
        _("Send its owner this link. It works once, within %(days)s days.", days=LIFETIME.days), err=True
    )
    click.echo(address + application().route_reverse("invitation_page", key=key))
