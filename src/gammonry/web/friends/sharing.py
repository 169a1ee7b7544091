"""An address to take to another device."""

import segno
from pydantic import BaseModel
from starlette.requests import Request

from gammonry.web.core.same_origin import is_loopback


class Shared(BaseModel):
    url: str
    qr: str
    """Its QR code, as the data URL of an SVG."""
    is_local: bool
    """The server was reached by an address that only its own machine has."""


def shared(request: Request, path: str) -> Shared:
    url = str(request.base_url).rstrip("/") + path
    qr = segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True)
    return Shared(url=url, qr=qr, is_local=is_loopback(request.url.hostname or ""))
