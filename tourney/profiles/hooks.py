"""What profiles add to the features below them."""

from tourney.entries import hooks as entries
from tourney.play import hooks as play
from tourney.profiles import claims, visitors

entries.ON_MERGE.append(claims.follow_merge)
play.WHO_IS_PLAYING.append(visitors.who_is_playing)
play.LOBBY_TABS.append(visitors.tabs)
