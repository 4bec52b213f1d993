"""Runs `python -m MODULE` and `python -c CODE` in forks of one process that has imported the large libraries.

Importing them would take most of each command's time. toughqa itself is imported anew in each fork.
"""

import atexit
import fcntl
import gc
import json
import os
import runpy
import select
import socket
import sys
import threading
import traceback
from importlib import import_module
from socketserver import BaseRequestHandler, ForkingUnixStreamServer

LIBRARIES = [
    "accelerate",
    "inflect",
    "matplotlib.figure",
    "mlflow.pyfunc",
    "mlflow.store.tracking.sqlalchemy_store",
    "scipy.stats",
    "sklearn.feature_extraction.text",
    "textblob.en",
    "transformers.models.auto.modeling_auto",
    "transformers.models.auto.tokenization_auto",
    "transformers.models.electra.modeling_electra",
]


class CommandHandler(BaseRequestHandler):
    """Takes over the client's standard streams, directory and environment, and returns the exit status."""

    def handle(self):
        _, descriptors, *_ = socket.recv_fds(self.request, 1, 3)
        for target, descriptor in enumerate(descriptors):
            os.dup2(descriptor, target)
        sys.stdout = os.fdopen(1, "w")  # the old object remembers whether its file could seek
        directory, environment, arguments = json.loads(self.request.makefile().readline())
        os.chdir(directory)
        os.environ.clear()
        os.environ.update(environment)
        sys.path[:0] = [directory, *filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))]
        # If the client is killed, its closed socket raises SIGIO, which kills this process too.
        fcntl.fcntl(self.request, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(self.request, fcntl.F_SETFL, os.O_ASYNC)
        status = run_python(*arguments)
        threading._shutdown()  # with the next line, what the interpreter does at its exit
        atexit._run_exitfuncs()
        sys.stdout.flush()
        self.request.send(bytes([status]))


class ForkServer(ForkingUnixStreamServer):
    parent_id = os.getppid()

    def service_actions(self):
        super().service_actions()
        if os.getppid() != self.parent_id:  # pytest was killed
            sys.exit()


def run_python(option, target, *arguments):
    """Run the module or code `target`, as the interpreter's `option` does, and return the exit status."""
    sys.argv = [option, *arguments]
    try:
        if option == "-m":
            runpy.run_module(target, run_name="__main__", alter_sys=True)
        else:
            exec(target, {"__name__": "__main__"})
    except SystemExit as error:
        return error.code or 0
    except Exception:
        traceback.print_exc()
        return 1
    return 0


if __name__ == "__main__":
    with ForkServer(sys.argv[1], CommandHandler) as server:
        select.select([server], [], [])  # a test run that starts no command imports nothing
        gc.set_threshold(100_000)
        for name in LIBRARIES:
            import_module(name)
        gc.freeze()
        server.serve_forever()
