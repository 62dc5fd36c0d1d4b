"""Forking on behalf of a process that has threads, and so may not fork. It needs Linux."""

import gc
import os
import signal
import socket
from collections.abc import Callable
from multiprocessing import Pipe, get_context
from multiprocessing.connection import Connection


class Forker:
    """A copy of this process as it is now, so make it before the first thread. Its forks die with this process."""

    def __init__(self, target: Callable[[Connection], object]) -> None:
        self._requests, theirs = socket.socketpair()
        gc.freeze()  # the collector would write to every shared page, and so copy it
        self._process = get_context("fork").Process(target=self._serve, args=(theirs, target))
        with theirs:
            self._process.start()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def fork(self) -> Connection:
        """Run the target in a new process, with the other end of this pipe."""
        ours, theirs = Pipe()
        with theirs:
            socket.send_fds(self._requests, [b"."], [theirs.fileno()])
        return ours

    def close(self) -> None:
        self._requests.close()
        self._process.join()

    def _serve(self, requests: socket.socket, target: Callable[[Connection], object]) -> None:
        self._requests.close()
        os.setpgid(0, 0)
        while handles := socket.recv_fds(requests, 1, 1)[1]:
            with Connection(handles[0]) as pipe:
                get_context("fork").Process(target=target, args=(pipe,)).start()
        os.killpg(0, signal.SIGKILL)
