"""Generate the browser's types, static/lib/contract.d.ts, from a club's /openapi.json."""

import json
import shutil
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from gammonry.engine import Engine
from gammonry.live import secure_dice
from gammonry.store import Store
from gammonry.web.app import create_app

ROOT = Path(__file__).resolve().parent.parent
TYPES = ROOT / "src" / "gammonry" / "web" / "static" / "lib" / "contract.d.ts"
OPTIONS = "--root-types", "--root-types-no-schema-prefix", "--default-non-nullable=false"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Store.open(Path(folder))) as store:
        description = create_app(store, Engine, secure_dice, is_club=True).openapi()
    generator = shutil.which("openapi-typescript", path=ROOT / "node_modules" / ".bin")
    assert generator, "run `npm ci` first"
    command = [generator, "--output", str(TYPES), *OPTIONS]
    subprocess.run(command, input=json.dumps(description), text=True, check=True)


if __name__ == "__main__":
    main()
