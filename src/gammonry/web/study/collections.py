"""Changes to collections, and their files."""

import re
from asyncio import to_thread
from functools import partial
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response
from pydantic import Field

from gammonry.analysis import Judgement
from gammonry.club import limits
from gammonry.formats import parse_id, xgid
from gammonry.rules import GammonryError
from gammonry.store.search.filters import MAX_QUERY, Filter
from gammonry.store.study import collections
from gammonry.store.study.collections import CollectedPosition, Collection
from gammonry.study.answers import is_question, solve
from gammonry.study.collection_file import import_collection, write_collection
from gammonry.study.collections import LARGEST_FILE, CollectionName, Note, Tags, position_of
from gammonry.study.quizzes import first_hits
from gammonry.web.core.access import Member, Thinking, Uploading, spend
from gammonry.web.core.services import Services
from gammonry.web.matches.view import Json
from gammonry.web.study.fields import AnyId, Body, NumberInPath, own_collection

_LARGEST_BODY = 64_000  # the longest note, were every character escaped
_NO_SUCH_POSITION = "there is no such position in your collections"


class Naming(Body):
    name: CollectionName


class Notes(Body):
    note: Note = ""
    tags: Tags = ""
    """With spaces or commas between them."""


class Addition(Notes):
    """One of `id` and `search`."""

    id: AnyId | None = None
    search: Annotated[str, Field(max_length=MAX_QUERY)] | None = None
    """As in the address of the search page. Its first 200 positions are added."""
    collection: CollectionName
    """Its name. A collection that is not there yet is made."""


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter(prefix="/api/study")

    @router.post("/positions", status_code=201, max_body_size=_LARGEST_BODY)
    async def add(added: Addition, request: Request, person: Member) -> Json:
        """Adds a position, or those of a search, to a collection. Gives the collection's number."""
        tags = tuple(added.tags.split())
        match added.id, added.search:
            case str(text), None:
                entries = [CollectedPosition(xgid(parse_id(text)), added.note, tags)]
            case None, str(query):
                await spend(request, person, limits.SEARCHES)
                hits = await to_thread(first_hits, store, person.number, Filter.parse(query))
                entries = [position_of(hit, added.note, tags) for hit in hits]
            case _:
                raise GammonryError("give one of id and search")
        if not entries:
            raise GammonryError("this search finds no position")
        await spend(request, person, limits.COLLECTED, len(entries))
        number = await store.run_async(
            collections.add_by_name, person.number, added.collection, entries
        )
        return {"collection": number}

    @router.put("/positions/{number}", status_code=204, max_body_size=_LARGEST_BODY)
    def edit(number: NumberInPath, notes: Notes, person: Member) -> None:
        note, tags = notes.note, notes.tags.split()
        if not store.run(collections.edit_position, person.number, number, note, tags):
            raise HTTPException(404, _NO_SUCH_POSITION)

    @router.delete("/positions/{number}", status_code=204)
    def remove(number: NumberInPath, person: Member) -> None:
        if not store.run(collections.remove_position, person.number, number):
            raise HTTPException(404, _NO_SUCH_POSITION)

    @router.post("/collections", status_code=201, max_body_size=LARGEST_FILE)
    async def import_file(request: Request, person: Uploading) -> Json:
        """The body is a collection's file. All of it is stored, or none."""
        data = await request.body()
        number = await to_thread(import_collection, store, person.number, data)
        return {"collection": number}

    @router.patch("/collections/{number}", status_code=204)
    def rename(number: NumberInPath, naming: Naming, person: Member) -> None:
        collection = own_collection(store, person, number)
        store.run(collections.rename, collection, naming.name)

    @router.delete("/collections/{number}", status_code=204)
    def delete(number: NumberInPath, person: Member) -> None:
        store.run(collections.delete, own_collection(store, person, number))

    @router.get("/collections/{number}/export.json", response_class=Response)
    def export_file(number: NumberInPath, person: Member) -> Response:
        collection = own_collection(store, person, number)
        text = write_collection(collection.name, store.run(collections.positions, collection))
        return _download(collection, text.encode(), "json", "application/json")

    @router.get("/collections/{number}/export.apkg", response_class=Response)
    async def export_deck(number: NumberInPath, request: Request, person: Thinking) -> Response:
        """An Anki deck, with the engine's answers."""
        from gammonry.study.anki import write_deck  # genanki is slow to load

        collection = await to_thread(own_collection, store, person, number)
        entries = await store.run_async(collections.positions, collection)
        await spend(request, person, limits.ANKI_CARDS, len(entries))
        judged: list[tuple[CollectedPosition, Judgement | None]] = []
        for entry in entries:
            if await request.is_disconnected():
                return Response(status_code=204)
            situation = parse_id(entry.xgid)
            query = partial(solve, situation=situation)
            found = await services.scheduler.hint(query) if is_question(situation) else None
            judged.append((entry, found))
        deck = await to_thread(write_deck, collection, judged)
        return _download(collection, deck, "apkg", "application/apkg")

    return router


def _download(collection: Collection, data: bytes, suffix: str, kind: str) -> Response:
    name = quote("-".join(re.findall(r"\w+", collection.name)) or "collection")
    disposition = f"attachment; filename=\"collection.{suffix}\"; filename*=UTF-8''{name}.{suffix}"
    return Response(data, headers={"Content-Disposition": disposition}, media_type=kind)
