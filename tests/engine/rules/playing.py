"""A board to tell a test's story on."""

from engine.rules import Sketch, Stroke, rule_set


class Playing:
    """Starts from a full rack, or in mid-play if any of the position is given."""

    def __init__(self, name, options=None, **position):
        self.rules = rule_set(name, options)
        self.position = self.rules.position(Sketch(**position)) if position else self.rules.opening()

    def strike(self, *pocketed, **stroke):
        return self._after(self.rules.judge(self.position, Stroke(pocketed=pocketed, **stroke)))

    def see(self, incident):
        return self._after(self.rules.judge_incident(self.position, incident))

    def _after(self, ruling):
        self.position = ruling.position
        return ruling

    def __getattr__(self, name):
        return getattr(self.position, name)
