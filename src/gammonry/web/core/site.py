"""Pages inside the site's frame."""

from fastapi.responses import HTMLResponse

from gammonry.web.core.access import Person
from gammonry.web.core.services import Services
from gammonry.web.matches.pages import club_news, render
from gammonry.web.settings.models import recall


def site_page(
    services: Services, person: Person | None, template: str, status: int = 200, **values: object
) -> HTMLResponse:
    """Renders a template that extends site.html. It reads the store, so keep it off the loop."""
    settings = recall(services.store, person.number if person else None).settings
    values |= club_news(services, person)
    return render(
        template, status, None, person=person, settings=settings, is_club=services.is_club, **values
    )
