"""The sentence for each theme of a play. `play` is the better play, and `other` the worse."""

from gammonry.analysis.why.wording.plays.back_checkers import BACK_CHECKERS
from gammonry.analysis.why.wording.plays.coming_home import COMING_HOME
from gammonry.analysis.why.wording.plays.contrast import CONTRAST
from gammonry.analysis.why.wording.plays.hits import HITS
from gammonry.analysis.why.wording.plays.safety import SAFETY
from gammonry.analysis.why.wording.plays.spares import SPARES
from gammonry.analysis.why.wording.plays.structure import STRUCTURE

PLAYS = HITS | STRUCTURE | SPARES | BACK_CHECKERS | SAFETY | COMING_HOME | CONTRAST
