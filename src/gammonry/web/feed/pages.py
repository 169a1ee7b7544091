"""The list of posts, one post, and the form for a new one."""

from datetime import date

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from gammonry.draw.picture import picture
from gammonry.store.feed import posts
from gammonry.store.feed.posts import Post, PostFilter
from gammonry.study.answers import Grade
from gammonry.study.feed.access import FeedAccess
from gammonry.study.feed.verdicts import kept_answer
from gammonry.study.wording import conditions, task
from gammonry.web.analysis.models import IdInAddress
from gammonry.web.core.access import Member
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.feed.view import post_json, reader_of, summary_json
from gammonry.web.matches.view import Json


def routes(services: Services) -> APIRouter:
    router = APIRouter(prefix="/feed", include_in_schema=False)

    @router.get("")
    def feed_page(person: Member, show: PostFilter = PostFilter.ALL, page: int = 1) -> HTMLResponse:
        reader, today = reader_of(services, person), date.today()
        daily = services.store.run(posts.daily, today, person.number)
        apart = today if show is PostFilter.ALL else None
        listing = services.store.run(posts.listing, person.number, show, page, but=apart)
        return site_page(
            services,
            person,
            "feed/list.html",
            show=show.value,
            page=listing.page,
            pages=listing.pages,
            cards=[_card(reader, post) for post in listing.posts],
            daily=daily and _card(reader, daily),
        )

    @router.get("/new")
    def new_page(person: Member, text: IdInAddress = "") -> HTMLResponse:
        return site_page(services, person, "feed/new.html", id=text)

    @router.get("/{number}")
    def post_page(number: int, person: Member) -> HTMLResponse:
        post = post_json(reader_of(services, person), number)
        return site_page(services, person, "feed/post.html", post=post)

    return router


def _card(reader: FeedAccess, post: Post) -> Json:
    situation = post.situation
    return summary_json(reader, post) | {
        # As on the post's own board, the side that must decide is at the bottom.
        "picture": picture(
            situation,
            mover_at_bottom=not situation.doubled,
            white_at_bottom=situation.bottom_on_roll != situation.doubled,
        ),
        "task": task(situation),
        "conditions": conditions(situation),
        "grade": post.choice and Grade.of(kept_answer(post, post.choice)).value,
    }
