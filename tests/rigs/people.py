"""Staff who are already signed in."""

import secrets
from datetime import timedelta

from tests.rigs.browser import HOST
from tourney.access.actors import digest, first_organization
from tourney.access.tables import Account, SignIn, Staff
from tourney.web.cookies import SIGN_IN


def sign_in_cookie(service, role="owner", event=None, organization_id=None):
    """The cookie of a new account: the owner's, or one with a role at `event`."""
    secret = secrets.token_urlsafe()
    with service.db.writing() as tx:
        home = organization_id or first_organization(tx).id
        account = Account(
            organization_id=home, login=secret, name=role.title(), password_hash="", is_owner=role == "owner"
        )
        tx.insert(account)
        ends = tx.now + timedelta(days=3650)
        tx.add(
            SignIn(
                organization_id=home,
                account_id=account.id,
                digest=digest(secret),
                created_at=tx.now,
                expires_at=ends,
            )
        )
        if event:
            tx.add(Staff(event_id=event["id"], account_id=account.id, role=role))
    return secret


def signed_in(service, role="owner", event=None):
    visitor = service.visitor()
    visitor.http.cookies.set(SIGN_IN, sign_in_cookie(service, role, event))
    return visitor


def sign_browser_in(page, service, role="owner", event=None):
    cookie = {"name": SIGN_IN, "value": sign_in_cookie(service, role, event), "domain": HOST, "path": "/"}
    page.context.add_cookies([cookie])
    return page
