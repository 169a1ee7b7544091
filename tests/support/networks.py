"""Networks other than the bundled one, and a worker that works until it has nothing to do."""

import asyncio

from gammonry.engine import Engine
from gammonry.engine.weights import read_weights, write_weights
from gammonry.jobs.background import background_worker
from gammonry.jobs.scheduler import EngineScheduler


def nudged_engine(folder, by=0.3):
    weights = read_weights()
    weights["output.bias"] = weights["output.bias"] + by
    write_weights(weights, path := folder / f"nudged by {by}.safetensors")
    return Engine(0, 1, weights=path)


def work(store, engine, after_each=lambda: None, plies=(0, 1)):
    """As a newly started server would. It stops early once `after_each` returns something true."""

    async def steps():
        scheduler = EngineScheduler(lambda: engine)
        await scheduler.warm_up()
        worker = background_worker(store, scheduler, plies)
        while await worker.step() and not after_each():
            pass

    asyncio.run(steps())
