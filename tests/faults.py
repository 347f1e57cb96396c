"""Real faults, at a chosen moment."""

import os
import signal
import sys
from itertools import count


def is_killed_at(step, action):
    """Runs the action in a child, which is killed just before its n-th change to the file system."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return bool(status)
    steps, status = count(), 1

    def watch(event, _):
        if event in ("open", "os.rename", "os.remove", "os.rmdir", "os.mkdir", "ctypes.dlsym") and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(watch)
        action()
        status = 0
    finally:
        os._exit(status)
