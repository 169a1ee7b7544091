"""A real Dask cluster on loopback, whose workers are processes that can be killed."""

import subprocess
import sys

from distributed import Client, LocalCluster


class Cluster:
    def __init__(self, workers=1):
        self._count = workers

    def __enter__(self):
        self._scheduler = LocalCluster(
            n_workers=0, host="127.0.0.1", dashboard_address=None, silence_logs=50
        )
        self.address = self._scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", self.address]
        options = ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1"]
        self.workers = [
            subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL)
            for _ in range(self._count)
        ]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(self._count, timeout=300)
        return self

    def __exit__(self, *_):
        for worker in self.workers:
            worker.kill()
            worker.wait()
        self._scheduler.close()
