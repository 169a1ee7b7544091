"""What the study routes take, and the things of the asker's that they name."""

from typing import Annotated

from fastapi import HTTPException, Path
from pydantic import BaseModel, ConfigDict, Field

from gammonry.store import Store
from gammonry.store.study import collections
from gammonry.store.study.collections import Collection
from gammonry.web.core.access import Person

Number = Annotated[int, Field(ge=0, lt=2**31)]
NumberInPath = Annotated[int, Path(ge=0, lt=2**31)]
AnyId = Annotated[str, Field(max_length=200)]
Typed = Annotated[str, Field(max_length=100)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


def own_collection(store: Store, person: Person, number: int) -> Collection:
    if found := store.run(collections.find, person.number, number):
        return found
    raise HTTPException(404, "there is no such collection")
