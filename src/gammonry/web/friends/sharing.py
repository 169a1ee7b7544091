"""An address to take to another device."""

import segno
from starlette.requests import Request

from gammonry.web.core.same_origin import is_loopback
from gammonry.web.friends.models import SharedLink


def shared(request: Request, path: str) -> SharedLink:
    url = str(request.base_url).rstrip("/") + path
    qr = segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True)
    return SharedLink(url=url, qr=qr, is_local=is_loopback(request.url.hostname or ""))
