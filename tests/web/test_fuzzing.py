"""schemathesis finds no server error, and no answer that /openapi.json does not describe.

Generated requests are mostly refused. `test_access.py` gets and checks a success from every route.

For a longer hunt, on both databases: GAMMONRY_EXAMPLES=100 pytest tests/web/test_fuzzing.py
"""

import os
import re
from contextlib import closing
from itertools import product

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from gammonry.store import Store
from gammonry.store.accounts.tables import allowances
from tests.support.belongings import RACE
from tests.support.club import Club
from tests.web.rights import RIGHTS
from tests.web.walker import CHECKS, Walker

EXAMPLES = int(os.environ.get("GAMMONRY_EXAMPLES", "0"))
DATABASES = ["sqlite", "postgresql"] if EXAMPLES else ["sqlite"]
ODD_VALUES = "9" * 30, "%00", "-1", "%ED%A0%80", "2147483648"


def fuzz(walker, operation):
    route = f"{operation.method.upper()} {operation.path}"
    # Made-up IDs would seldom get past the first look-up, so half of the cases have real ones.
    real_path = walker.gaps(route)
    modes = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]

    @settings(
        max_examples=EXAMPLES or 3,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        database=None,
    )
    @given(st.one_of(modes if EXAMPLES else modes[:1]), st.booleans())
    def run(case, is_made_up):
        if not is_made_up:
            case.path_parameters = real_path
            for part in case.body, case.query:
                if isinstance(part, dict) and isinstance(part.get("id"), str):
                    part["id"] = RACE
        cookie = walker.cookie(walker.people["owner"])
        case.call_and_validate(headers=cookie, checks=CHECKS, timeout=300, allow_redirects=False)

    run()


def broken_pages(walker):
    """The schema has no pages, so their addresses get a few odd values instead."""
    owner = walker.people["owner"]
    walker.cookie(owner)
    pages = [route[4:] for route in RIGHTS if route.startswith("GET ") and "/api/" not in route]
    for page, odd in product(pages, ODD_VALUES if EXAMPLES else ODD_VALUES[:1]):
        query = "&".join(f"{name}={odd}" for name in ("page", "id", "name", "tag", "days", "next"))
        path = re.sub("{.*?}", odd, page) if "{" in page else f"{page}?{query}"
        if owner.get(path).status_code >= 500:
            yield path


@pytest.mark.parametrize("database", DATABASES, indirect=True)
def test_every_answer_is_as_described(database, tmp_path):
    with Club(tmp_path / "club") as club, closing(Store.open(club.wait_for_engine().home)) as store:
        walker = Walker(club, store)
        walker.appoint("owner")
        operations = [each.ok() for each in walker.contract.schema.get_all_operations()]
        assert len(operations) >= sum(
            " /api/" in route and "socket" not in route for route in RIGHTS
        )
        failures = []
        for operation in operations:
            with store.transaction() as connection:
                connection.execute(allowances.delete())
            try:
                fuzz(walker, operation)
            except (BaseExceptionGroup, OSError) as failure:
                failures.append(f"{operation.label}: {failure}")
        failures += broken_pages(walker)
    assert not failures
    assert "Traceback" not in club.errors
