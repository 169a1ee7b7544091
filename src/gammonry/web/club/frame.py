"""What the club's routes share."""

from typing import Annotated, Literal

from fastapi import Path
from fastapi.responses import HTMLResponse
from pydantic import Field

from gammonry.club.ratings import SETTLED_EXPERIENCE
from gammonry.rules import MAX_MATCH_LENGTH
from gammonry.store.club import challenges
from gammonry.store.club.results import Conditions
from gammonry.store.online.online_matches import CLOCKS
from gammonry.web.core.access import Person
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.matches.messages import Strict

Number = Annotated[int, Path(ge=0, lt=2**31)]


class Offer(Strict):
    length: Annotated[int, Field(ge=1, le=MAX_MATCH_LENGTH)] = 7
    clock: Literal["standard", "fast", "blitz", "none"] = "standard"
    rated: bool = True

    def conditions(self) -> Conditions:
        return Conditions(self.length, CLOCKS[self.clock], self.rated)


def club_page(services: Services, person: Person, template: str, **values: object) -> HTMLResponse:
    with services.store.transaction() as connection:
        seen = challenges.seen_by(connection, person.number)
    return site_page(
        services,
        person,
        f"club/{template}.html",
        to_answer=sum(each.opponent == person.number for each in seen),
        clocks=CLOCKS,
        settled=SETTLED_EXPERIENCE,
        **values,  # type: ignore[arg-type]  # none of them is the status
    )
