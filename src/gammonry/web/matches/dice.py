"""The routes for dice that can be checked: the commitment, a player's seed, and the record."""

from fastapi import APIRouter, HTTPException

from gammonry.live import NoSuchMatchError
from gammonry.live.dice_record import DiceRecord, Hex, dice_record
from gammonry.live.seats import seat_of
from gammonry.rules import MatchState, judged
from gammonry.store import MatchRecord
from gammonry.store.matches.queries import find_own_match, load_actions
from gammonry.store.matches.records import reading
from gammonry.store.matches.seeds import add_seed, seeds_of
from gammonry.web.core.access import Guest
from gammonry.web.core.services import Services
from gammonry.web.matches.messages import Strict


class OwnSeed(Strict):
    seed: Hex


def routes(services: Services) -> APIRouter:
    store = services.store
    router = APIRouter(prefix="/matches/{match_id}/dice")

    def match_of(match_id: str, person: int) -> MatchRecord:
        match = store.run(find_own_match, match_id, person)
        if match is None:
            raise NoSuchMatchError
        return match

    @router.get("")
    def record_of_dice(match_id: str, person: Guest) -> DiceRecord | None:
        """The commitment, and once the match is over the secret and every throw.

        Null for dice that cannot be checked, such as those entered by hand.
        """
        match = match_of(match_id, person.number)
        seeds = store.run(seeds_of, match)
        if seeds is None:
            return None
        with reading(match.id):
            events = judged(MatchState(match.terms), store.run(load_actions, match))
        return dice_record(seeds, events, seat_of(match.seats, person.number))

    @router.put("/seed", status_code=204)
    def add_own_seed(match_id: str, own: OwnSeed, person: Guest) -> None:
        """Add your seed, once you have kept the commitment and before you open the socket."""
        match = match_of(match_id, person.number)
        player = seat_of(match.seats, person.number)
        seeds = store.run(add_seed, match, player, own.seed)
        if seeds is None:
            raise HTTPException(409, "the dice of this match come from no seed")
        if seeds.seats[player] != own.seed:
            raise HTTPException(409, "a seat adds one seed, before the first throw")

    return router
