"""An address is written once, at its route, and everything else reaches it by the route's name."""

import ast
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest
from jinja2 import nodes
from litestar.handlers import HTTPRouteHandler

from tourney import app
from tourney.web.templates import environment
from tourney.web.urls import url, url_pattern

ROOT = Path(__file__).parents[2]
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in ROOT.glob("tourney/**/*.py")
}
TEMPLATES = {name: (ROOT / "templates" / name).read_text("utf-8") for name in environment().list_templates()}
SCRIPTS = {path.name: path.read_text("utf-8") for path in ROOT.glob("tourney/static/**/*.js")}
SEGMENTS = {part for route in app.application().routes for part in route.path.split("/")}
# The roots that routes hang from, and the folders of the routes that are made for each document.
ROUTE_PREFIXES = {
    "tourney/web/urls.py": {"/api", "/v1"},
    "tourney/web/assets.py": {"/static/"},
    "tourney/printing/delivery.py": {
        "/events/{event_id:str}",
        "/competitions/{competition_id:str}",
        "/matches/{match_id:str}",
        "/payments/{payment_id:str}",
    },
    "tourney/printing/pages.py": {"/manage", "/c/{competition_id:str}", "/m/{match_id:str}"},
}


def handlers():
    return app.routes_of([*app.API, *app.PAGES])


def is_a_piece_of_a_path(text):
    """Whether it starts as some part of one of our addresses does."""
    piece = re.match(r"/([\w.-]+)", text)
    return bool(piece) and piece[1] in SEGMENTS


def calls_in_python():
    for name, source in SOURCES.items():
        for node in ast.walk(ast.parse(source)) if "url(" in source else ():
            is_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "url"
            if is_call and isinstance(node.args[0], ast.Constant):
                yield name, node.args[0].value, len(node.args) - 1


def calls_in_templates():
    for name, source in TEMPLATES.items():
        for node in environment().parse(source).find_all(nodes.Call) if "url(" in source else ():
            if getattr(node.node, "name", "") == "url" and isinstance(node.args[0], nodes.Const):
                yield name, node.args[0].value, len(node.args) - 1


def typed_in_python(source):
    if not re.search(r"""["'}]/\w""", source):
        return set()
    tree = ast.parse(source)
    decorators = (one for node in ast.walk(tree) for one in getattr(node, "decorator_list", ()))
    at_routes = {node for decorator in decorators for node in ast.walk(decorator)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in at_routes)
    return {one.value for one in constants if isinstance(one.value, str) and is_a_piece_of_a_path(one.value)}


def typed_in_markup(source):
    """What follows a quote or an interpolated value. A lone slash counts where it is a link."""
    pieces = re.findall(r"""["'`}](/[\w.-]+)""", source)
    return {*filter(is_a_piece_of_a_path, pieces), *re.findall(r"""(?:href|action)="(/)""", source)}


@pytest.mark.parametrize("calls", [calls_in_python, calls_in_templates])
def test_every_link_names_a_route_and_gives_its_parameters(calls):
    found, wrong = list(calls()), []
    for where, route, count in found:
        try:
            url(route, *["id"] * count)
        except LookupError as error:
            wrong.append(f"{where}: {error}")

    assert found
    assert not wrong


def test_python_types_no_address_except_at_its_route():
    typed = {name: found for name, source in SOURCES.items() if (found := typed_in_python(source))}

    assert {name: left for name in typed if (left := typed[name] - ROUTE_PREFIXES.get(name, set()))} == {}


def test_templates_and_scripts_type_no_address():
    assert {
        name: found for name, text in (TEMPLATES | SCRIPTS).items() if (found := typed_in_markup(text))
    } == {}


def test_an_address_that_is_pieced_together_is_noticed():
    assert typed_in_python('link = f"{home}/settings"') == {"/settings"}
    assert typed_in_markup('{{ forms.post(here ~ "/seats") }}') == {"/seats"}
    assert typed_in_markup("fetch(`${room}/shots`)") == {"/shots"}


def test_every_handler_that_is_defined_is_served():
    names = (name for name, source in SOURCES.items() if re.search(r"^(@\w+\(|ROUTES)", source, re.MULTILINE))
    modules = [import_module(name.removesuffix(".py").replace("/", ".")) for name in names]
    defined = {
        one for module in modules for one in vars(module).values() if isinstance(one, HTTPRouteHandler)
    }
    listed = {handler for module in modules for handler in getattr(module, "ROUTES", ())}

    assert {str(handler) for handler in (defined | listed) - set(handlers())} == set()


def test_no_two_routes_share_a_name():
    assert [name for name, count in Counter(one.name for one in handlers()).items() if count > 1] == []


def test_what_a_user_typed_stays_inside_its_place_in_an_address():
    assert url("rule_book_page", "a/b?c#{d}") == "/rules/a%2Fb%3Fc%23%7Bd%7D"
    assert url("players_page", q="Rao & é=#") == "/manage/players?q=Rao+%26+%C3%A9%3D%23"


def test_a_query_leaves_out_none_and_repeats_a_list():
    assert url("what_if_page", rules=None, left=[1, 2]) == "/what-if?left=1&left=2"


def test_the_number_of_parameters_chooses_among_a_handlers_paths():
    assert (url("ladder_page"), url("ladder_page", "online")) == ("/ladders", "/ladders/online")


def test_a_path_parameter_keeps_its_slashes():
    assert url("asset", "mark", "look/look.css") == "/static/mark/look/look.css"


def test_a_script_is_given_a_pattern_to_fill():
    assert url_pattern("record_log_entry") == "/api/v1/matches/{}/log"


@pytest.mark.parametrize("call", [("no_such_page",), ("team_page",), ("team_page", "one", "two")])
def test_an_unknown_name_or_a_wrong_number_of_parameters_is_an_error(call):
    with pytest.raises(LookupError):
        url(*call)
