"""One Deno, which runs one order. It writes no file itself: all that it says comes by pipe."""

import os
import subprocess
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

from coursekit.run.limits import LARGEST_FILE_MB
from coursekit.run.order import Order
from coursestaff.sandbox.wasm.image import Image, environment
from coursestaff.sandbox.wasm.parcel import Parcel

_SAID_LINES = 3


class Deno:
    """A `Process` for the supervisor. What it notes besides its events is added to `log`."""

    was_lost = False
    overhead_mb = 300

    def __init__(self, image: Image, order: Order, readable: Iterable[Path], log: Path) -> None:
        parcel = Parcel.of(order, readable).packed()
        image.warm(order.scratch)
        self._noted = order.log.with_name("noted")
        self._log = log
        self._process = subprocess.Popen(
            image.command("job"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=image.folder,
            env=environment(order.scratch),
        )
        self.pid: int | None = self._process.pid
        self.status: int | None = None
        self._pumps = [
            threading.Thread(target=self._send, args=(parcel,), daemon=True),
            threading.Thread(
                target=self._keep, args=(self._process.stdout, order.log), daemon=True
            ),
            threading.Thread(
                target=self._keep, args=(self._process.stderr, self._noted), daemon=True
            ),
        ]
        for pump in self._pumps:
            pump.start()

    def _send(self, parcel: bytes) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as stream:  # If it has ended, that is found.
            stream.write(parcel)

    def _keep(self, stream: IO[bytes], path: Path) -> None:
        with suppress(OSError), stream, path.open("ab", buffering=0) as file:
            while file.tell() < LARGEST_FILE_MB * 2**20 and (
                part := os.read(stream.fileno(), 2**16)
            ):
                file.write(part)

    @property
    def said(self) -> list[str]:
        return self._noted.read_bytes().decode("utf-8", "replace").splitlines()[-_SAID_LINES:]

    def has_ended(self, wait: float) -> bool:
        """Wait a little for it to end, and for all that it said to be written."""
        self._pumps[1].join(wait)
        if not self._pumps[1].is_alive():
            self.close()
        return self.status is not None

    def stop(self) -> None:
        self.close()
        with suppress(FileNotFoundError), self._log.open("ab") as log:
            log.write(self._noted.read_bytes())

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for pump in self._pumps:
            pump.join()
        self.status = self._process.returncode
