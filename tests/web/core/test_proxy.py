"""The configuration in docs/proxy.md, in a real nginx."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.club import Visitor

PAGE = Path(__file__).parents[3] / "docs" / "proxy.md"
NGINX = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=club "
    "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
)

pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl")), reason="nginx or openssl is not installed"
)


@pytest.fixture
def proxy(club, tmp_path):
    """Its host and port, and a TLS context that trusts it."""
    subprocess.run(CERTIFY.split(), cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = re.search(r"```nginx\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":2415", f":{club.port}")
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {folders} {site.replace('/etc/ssl/club/', '')} }}"
    )
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while nginx.poll() is None:
                with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            trust = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
            yield f"127.0.0.1:{port}", trust
        finally:
            nginx.terminate()


def test_a_member_joins_and_plays_through_nginx(club, proxy):
    host, trust = proxy
    ours, foreign = f"https://{host}", "https://foreign.example"
    with Visitor(ours, verify=trust, headers={"Origin": ours}) as member:
        joined = member.sign_up("Behind nginx", club.invitation()).raise_for_status()
        assert "Secure" in joined.headers["set-cookie"]
        assert f"wss://{host}" in joined.headers["content-security-policy"]
        refused = member.post("/api/matches", json={}, headers={"Origin": foreign})
        assert refused.status_code == httpx.codes.FORBIDDEN
        match_id = member.post("/api/matches", json={"opponent": "person"}).json()["id"]

    url = f"wss://{host}/api/matches/{match_id}/socket"
    options = {"ssl": trust, "proxy": None, "additional_headers": member.cookie}
    with connect(url, origin=ours, **options) as table:
        table.send(json.dumps({"type": "act", "seq": 1, "action": {"kind": "roll"}}))
        while not (message := json.loads(table.recv(60))).get("events"):
            assert message["type"] != "refused", message
    with pytest.raises(InvalidStatus, match="403"), connect(url, origin=foreign, **options):
        pass
