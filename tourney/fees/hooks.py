"""What fees add to importing and deleting entries, and to their form."""

from tourney.entries import hooks
from tourney.fees import imports, settings

hooks.ON_IMPORT.append(imports.record)
hooks.ON_UNDO.append(imports.take_back)
hooks.ON_DELETE.append(imports.check_nothing_is_held)
hooks.CHARGES_EACH_PLAYER.append(settings.charges_each_player)
