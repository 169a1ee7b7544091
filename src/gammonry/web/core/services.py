"""What the routes work with."""

from collections.abc import Callable
from dataclasses import dataclass, field

from gammonry.club.limits import EngineShares
from gammonry.engine import Engine
from gammonry.jobs.rollouts import Roller
from gammonry.live import Lobby, Thinker
from gammonry.store import Store


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    thinker: Thinker
    lobby: Lobby
    make_engine: Callable[[], Engine]
    roller: Roller
    is_club: bool = False
    engine_shares: EngineShares = field(default_factory=EngineShares)
