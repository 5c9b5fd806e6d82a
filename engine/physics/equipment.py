"""Sizes and coefficients, in metres, kilograms and seconds."""

# From the ICF's equipment rules.
MAN_RADIUS = 0.0159
MAN_MASS = 0.0055
STRIKER_RADIUS = 0.02065
STRIKER_MASS = 0.015
POCKET_RADIUS = 0.02225
SQUARE_WIDTH = 0.74
BASE_LINE_LENGTH = 0.47
BASE_LINE_INSET = 0.1015
BASE_CIRCLE_RADIUS = 0.0159
CENTRE_CIRCLE_RADIUS = 0.0159
OUTER_CIRCLE_RADIUS = 0.085

# Octa's rules give no sizes. These base lines leave about the same gap at a corner as the square's.
OCTAGON_WIDTH = 1.10
OCTAGON_BASE_LINE_LENGTH = 0.3318
OCTAGON_OUTER_CIRCLE_RADIUS = 0.10

# Assumed, not measured. They satisfy the ICF's law that a striker at full force crosses the board 3.5 times.
DECELERATION = 0.08 * 9.81
DISC_RESTITUTION = 0.85
CUSHION_RESTITUTION = 0.80
CUSHION_FRICTION = 0.2
CUSHION_GRIP = 0.25  # The largest share of its speed along the rail that a cushion takes from a disc.
TOP_SPEED = 3.5

# Without a least parting speed, a crowd of discs can collide endlessly in a finite time.
PARTING_SPEED = 0.001
# Men are set down this far apart, since exact touching makes a shot depend on how they are numbered.
CLEARANCE = 0.0001
