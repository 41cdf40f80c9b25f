"""PostgreSQL and an S3 server on loopback, and a provider that a cluster's workers can import."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.echo import echo
from tests.support.processes import free_port, serving

STORE_KEYS = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test-secret",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}


@contextmanager
def postgres():
    """Gives its URL. It refuses to run as root."""
    programs = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).parent
    user, port = "postgres" if os.geteuid() == 0 else None, free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def call(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        call("initdb", "-U", "omniio", "-A", "trust", "-E", "UTF8", "--no-sync")
        call("pg_ctl", "-w", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}", "start")
        try:
            yield f"postgresql://omniio@127.0.0.1:{port}/postgres"
        finally:
            call("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def object_store(folder):
    """Gives the variables with which to reach it. It has the bucket `media`."""
    import s3fs

    ports = {
        f"{part}.port{kind}": free_port() for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
    }
    options = ["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", "-s3.port.iceberg=0", "-master.telemetry=false"]
    options += [f"-dir={folder}", "-master.volumeSizeLimitMB=64", "-volume.max=100", "-volume.minFreeSpace=0"]
    url = f"http://127.0.0.1:{ports['s3.port']}"
    with serving(["weed", "server", *options, *(f"-{k}={v}" for k, v in ports.items())], url, folder, **STORE_KEYS):
        keys = {"key": STORE_KEYS["AWS_ACCESS_KEY_ID"], "secret": STORE_KEYS["AWS_SECRET_ACCESS_KEY"]}
        store = s3fs.S3FileSystem(endpoint_url=url, client_kwargs={"region_name": "us-east-1"}, **keys)
        store.mkdir("media")
        store.pipe_file("media/ready", b"The first write waits for a volume.")
        yield {**STORE_KEYS, "AWS_ENDPOINT_URL": url}


class Doomed:
    """Kills its own process in its first job for "b". `ledger` stands for a service's account of the calls made."""

    name = "doomed"

    def __init__(self, ledger, billable, remote):
        self.ledger, self.billable, self.remote = ledger, billable, remote

    def __call__(self, job):
        if job.remote_job is None:
            with self.ledger.open("a") as ledger:
                print(job.prompt, file=ledger)
            if self.remote:
                job.remember_remote_job(f"job-{job.prompt}")
            if self.ledger.read_text().split() == ["a", "b"]:
                os.kill(os.getpid(), signal.SIGKILL)
                time.sleep(10)
        return echo(job)
