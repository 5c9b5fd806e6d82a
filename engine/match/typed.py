"""Results typed from paper: what can have happened, and what cannot."""

from msgspec.structs import replace

from engine.match import deciding, entries, games
from engine.match.fold import Fold
from engine.match.places import games_decided, open_tie, ranked, walkover_result
from engine.match.result import Ending, Result
from engine.match.scores import checked_game, shown
from engine.match.state import Game, Mismatch, State
from engine.match.terms import Conditions, Terms, check_side, check_terms, conditions_of
from engine.refusals import Impossible
from engine.words import _, ngettext


def result_of(terms: Terms, typed: entries.Result) -> Result:
    """Check a typed result on its own, as a correction needs. A tie that matters must be broken in it."""
    check_terms(terms)
    conditions = conditions_of(terms)
    result = _read(conditions, typed, terms.absent)
    if open_tie(result, conditions.cuts):
        raise Impossible(
            _("Sides are level where the match needs an order. Give the places, to say how it was settled."),
            "places",
        )
    return result


def _read(conditions: Conditions, typed: entries.Result, known_absent: tuple[int, ...]) -> Result:
    for side in typed.absent:
        check_side(conditions, side, "absent")
    absent = tuple(sorted({*known_absent, *typed.absent}))
    if conditions.terms.sides - len(absent) < 2:
        return _unplayed(conditions, typed, absent)
    if typed.games is not None and typed.left is not None:
        raise Impossible(_("Give the games or the men left, not both."), "left")
    if typed.games is not None:
        return _from_games(conditions, typed.games, typed.places)
    if typed.left is not None:
        return _from_left(conditions, typed.left, typed.places, absent)
    if typed.places is None:
        raise Impossible(_("The result is empty. Give the score, or each side's place."), "places")
    return Result(places=_places(conditions, typed.places, absent), absent=absent)


def _unplayed(conditions: Conditions, typed: entries.Result, absent: tuple[int, ...]) -> Result:
    result = walkover_result(conditions, absent, typed.absence)
    if typed.places is not None and result.ending != "double_walkover":
        _places(conditions, typed.places, absent)
    if not typed.games:
        return result
    if result.ending in ("walkover", "double_walkover"):
        raise Impossible(_("A walkover has no score. Leave it out, or record a retirement."), "games")
    scores = _checked_games(conditions, typed.games)
    return replace(
        result, games=_forfeited(conditions, scores, absent[0]) if result.ending == "retirement" else scores
    )


def _forfeited(
    conditions: Conditions, scores: tuple[tuple[int, ...], ...], loser: int
) -> tuple[tuple[int, ...], ...]:
    """The last game was still in play unless a side had the winning score. The rest are given up."""
    *played, last = scores
    if max(last) >= conditions.winning_score:
        played.append(last)
    else:
        played.append(games.awarded(conditions, last, loser))
    if [*map(games.leader, played)].count(loser) >= conditions.games_to_win:
        raise Impossible(_("With those games the side that retired had won. Check the scores."), "games")
    return games.with_the_rest_to_nil(
        conditions, played, [*map(games.leader, played)].count(1 - loser), loser
    )


def _places(conditions: Conditions, given: tuple[int, ...], absent: tuple[int, ...]) -> tuple[int, ...]:
    sides = conditions.terms.sides
    if len(given) != sides or not all(1 <= place <= sides for place in given):
        raise Impossible(
            _("Give a place from 1 to %(sides)d for each of the %(sides)d sides.", sides=sides), "places"
        )
    places = ranked(given, absent)
    if any(given[side] < places[side] for side in absent):
        raise Impossible(_("A side that is absent is placed last. Check the places."), "places")
    if any(given[side] != places[side] for side in range(sides) if side not in absent):
        raise Impossible(
            _("Places count from 1, and skip one after each that is shared, as in 1, 2, 2, 4."), "places"
        )
    return places


def _refined(
    conditions: Conditions, earned: tuple[int, ...], given: tuple[int, ...] | None, absent: tuple[int, ...]
) -> tuple[int, ...]:
    """The places that the score gives, with its ties broken by the places that were typed."""
    if given is None:
        return earned
    places = _places(conditions, given, absent)
    if ranked(list(zip(earned, places, strict=True)), absent) != places:
        raise Impossible(
            _("The places contradict the score. They can only put level sides in order."), "places"
        )
    return places


def _from_left(
    conditions: Conditions, left: tuple[int, ...], given: tuple[int, ...] | None, absent: tuple[int, ...]
) -> Result:
    men = conditions.rules.men_each
    if conditions.rules.scoring.counts not in ("left", "men"):
        raise Impossible(_("This match is scored in points. Give the score of each game."), "left")
    if len(left) != conditions.terms.sides or not all(0 <= count <= men for count in left):
        raise Impossible(
            _(
                "Give the %(men)s left for each of the %(sides)d sides, from 0 to %(most)d.",
                men=_(conditions.rules.men),
                sides=conditions.terms.sides,
                most=men,
            ),
            "left",
        )
    if conditions.has_games:
        return _from_games(conditions, (tuple(men - count for count in left),), given)
    earned = ranked(left, absent)
    places = _refined(conditions, earned, given, absent)
    ending: Ending = "sudden_death" if places != earned else "played" if 0 in left else "time"
    return Result(places=places, ending=ending, left=left, absent=absent)


def _checked_games(conditions: Conditions, typed: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], ...]:
    if not conditions.has_games:
        raise Impossible(
            _("This match has no games. Give the %(men)s left for each side.", men=_(conditions.rules.men)),
            "games",
        )
    if len(typed) > conditions.length.games:
        raise Impossible(
            ngettext(
                "This match is %(num)d game, but more were entered. Check the scores.",
                "This match is the best of %(num)d games, but more were entered. Check the scores.",
                conditions.length.games,
            ),
            "games",
        )
    return tuple(checked_game(conditions, score, "games") for score in typed)


def _from_games(
    conditions: Conditions, typed: tuple[tuple[int, ...], ...], given: tuple[int, ...] | None
) -> Result:
    scores = _checked_games(conditions, typed)
    winners = _winners(conditions, scores, games.leader(tuple(-place for place in given)) if given else None)

    def wins(played: int) -> list[int]:
        return [winners[:played].count(side) for side in range(conditions.terms.sides)]

    played, most = len(scores), conditions.length.games
    for number in range(1, played):
        if games_decided(wins(number), number, most):
            raise Impossible(
                _("The match was won after game %(number)d. Leave out the games after it.", number=number),
                "games",
            )
    if not games_decided(wins(played), played, most):
        raise Impossible(
            ngettext(
                "Give the score of the game. The match is %(num)d game.",
                "Nobody has won the best of %(num)d games yet. Add the rest, or record a retirement.",
                most,
            ),
            "games",
        )
    earned = ranked([-won for won in wins(played)])
    places = _refined(conditions, earned, given, ())
    level_won = winners != [games.leader(score) for score in scores]
    shot_out = places != earned or (level_won and conditions.when_level == "shoot_out")
    return Result(places=places, ending="sudden_death" if shot_out else "played", games=scores)


def _winners(
    conditions: Conditions, scores: tuple[tuple[int, ...], ...], first: int | None
) -> list[int | None]:
    """Of the level games that somebody won, the side placed `first` took the latest, as many as it needed."""
    winners = [games.leader(score) for score in scores]
    if first is None or first > 1:
        return winners
    for index in reversed(range(len(scores))):
        if winners[index] is None and _won_though_level(conditions, scores[index]):
            winners[index] = first if winners.count(first) < conditions.games_to_win else 1 - first
    return winners


def _won_though_level(conditions: Conditions, score: tuple[int, ...]) -> bool:
    """By a shoot-out, by the queen, or by the stroke that pocketed both last men."""
    rules = conditions.rules
    if rules.scoring.counts == "men":
        return score[0] == rules.men_each
    return conditions.when_level == "shoot_out" or (
        rules.queen_breaks_tie and conditions.when_level != "draw"
    )


def _contradicts(conditions: Conditions, game: Game, score: tuple[int, ...]) -> bool:
    if game.ending:
        return score != game.score
    # A drawn board that is being replayed leaves nothing for the next one to build on.
    builds = conditions.adds_boards and game.begun
    return builds and (not score or any(typed < had for typed, had in zip(score, game.score, strict=True)))


def mismatches(terms: Terms, state: State, result: Result) -> tuple[Mismatch, ...]:
    """Where a typed or corrected result disagrees with the strokes and boards in the log."""
    conditions = conditions_of(terms)
    if result.left is not None and state.position.strokes and result.left != state.position.left:
        return (Mismatch(of="left", logged=state.position.left, typed=result.left),)
    if result.absent or not conditions.has_games:
        return ()
    if not result.games:
        differs = state.result and state.card[-1].ending and state.result.places != result.places
        logged = state.result.places if state.result else ()
        return (Mismatch(of="places", logged=logged, typed=result.places),) if differs else ()
    scores = result.games + ((),) * len(state.card)
    return tuple(
        Mismatch(of="game", game=number, logged=game.score, typed=score)
        for number, (game, score) in enumerate(zip(state.card, scores, strict=False), 1)
        if _contradicts(conditions, game, score)
    )


def mismatch_in_words(mismatch: Mismatch) -> str:
    """A warning as a sentence."""
    logged, typed = shown(mismatch.logged), shown(mismatch.typed)
    if mismatch.of == "left":
        return _("The strokes leave %(logged)s, but %(typed)s was typed.", logged=logged, typed=typed)
    if mismatch.of == "places":
        return _(
            "The boards give the places %(logged)s, but %(typed)s was typed.", logged=logged, typed=typed
        )
    if not mismatch.typed:
        return _(
            "The boards of game %(game)d come to %(logged)s, but no score was typed for it.",
            game=mismatch.game,
            logged=logged,
        )
    return _(
        "The boards of game %(game)d come to %(logged)s, but %(typed)s was typed.",
        game=mismatch.game,
        logged=logged,
        typed=typed,
    )


def _point_out(fold: Fold, mismatch: Mismatch, override: bool, field: str) -> None:
    # An umpire need not tap every stroke, so the men counted at the end are believed.
    if not override and mismatch.of != "left":
        raise Impossible(
            _(
                "%(mismatch)s Correct the score, undo the boards, or confirm that the typed score is right.",
                mismatch=mismatch_in_words(mismatch),
            ),
            field,
            override=True,
        )
    fold.warn(mismatch)


def enter_result(fold: Fold, entry: entries.Result) -> None:
    result = _read(fold.conditions, entry, fold.state.absent)
    for mismatch in mismatches(fold.conditions.terms, fold.state, result):
        _point_out(fold, mismatch, entry.override, "games")
    if fold.state.card and not fold.game.ending and len(fold.state.card) <= len(result.games):
        fold.set_game(clock=fold.state.clock.stop(fold.at))
    deciding.conclude(fold, result, "places", final=True)


def enter_game(fold: Fold, entry: entries.Game) -> None:
    conditions, game = fold.conditions, fold.game
    score = checked_game(conditions, entry.score, "score")
    winner = games.leader(score)
    if winner is None and conditions.when_level == "extra_board":
        raise Impossible(_("This game cannot end level. Play one more board, then enter the score."), "score")
    if _contradicts(conditions, game, score):
        mismatch = Mismatch(of="game", game=len(fold.state.card), logged=game.score, typed=score)
        _point_out(fold, mismatch, entry.override, "score")
    fold.set_game(totals=entry.score, score=score)
    if winner is None and conditions.when_level == "shoot_out":
        games.break_level(fold)
    else:
        games.end_game(fold, winner, "typed")
