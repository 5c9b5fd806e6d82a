"""The violations that an ICF umpire can name, with their laws."""

from engine.rules.book import Fault
from engine.words import N_

FAULTS = (
    Fault("push", N_("Pushed the striker"), "11, 33"),
    Fault("base_line", N_("Striker wrongly set on the base lines"), "130"),
    Fault("elbow", N_("Elbow over the board or past the arrow"), "37"),
    Fault("past_arrow", N_("Body past the arrow line"), "32"),
    Fault("bracing", N_("Braced on the furniture"), "38"),
    Fault("over_time", N_("Over time"), "50"),
    Fault("too_soon", N_("Struck before the other striker was lifted"), "124c"),
    Fault("before_play", N_("Broke before “Play”"), "47"),
    Fault("moved_seat", N_("Moved the seat in turn"), "29", "body"),
    Fault("touched_board", N_("Touched the board or stand"), "30", "body"),
    Fault("raised_seat", N_("Raised the seat during a board"), "31", "body"),
    Fault("knocked_board", N_("Knocked the board"), "126a", "body"),
    Fault("touched_piece", N_("Touched a piece"), "134", "body"),
    Fault("held_object", N_("Held another object"), "133", "body"),
    Fault("distracting", N_("Distracted the opponent"), "129", "conduct"),
    Fault("partner_talk", N_("Talked or signalled to the partner"), "131", "conduct"),
    Fault("spectator_talk", N_("Talked to spectators"), "132", "conduct"),
    Fault("powder", N_("Added or removed powder"), "122", "conduct"),
    Fault("test_slide", N_("Tried the striker on the board"), "135", "conduct"),
    Fault("striker_left", N_("Left the striker on the frame or in a pocket"), "136", "conduct"),
    Fault("asked_score", N_("Asked the score out of turn"), "128", "conduct"),
    Fault("placed_wrong_colour", N_("Placed the wrong colour"), "82a", "placing"),
    Fault("placed_outside", N_("Placed outside the circle"), "85", "placing"),
    Fault("placed_moving", N_("Moved another piece while placing"), "86", "placing"),
    Fault("placed_on_centre", N_("Placed on the centre circle"), "89b", "placing"),
    Fault("placed_in_line", N_("Lined a man up with the queen"), "114", "placing"),
    Fault("placed_slowly", N_("Too slow in placing"), "88b", "placing"),
    Fault("placed_holding", N_("Held other pieces while placing"), "84b", "placing"),
    Fault("partner_fetched", N_("Partner fetched the men"), "90", "placing"),
)
