"""Usage: python client.py SOCKET ARGUMENT... Has the fork server run Python with these arguments."""

import json
import os
import socket
import sys
from pathlib import Path

with socket.socket(socket.AF_UNIX) as connection:
    connection.connect(sys.argv[1])
    socket.send_fds(connection, [b"\0"], [0, 1, 2])
    connection.sendall(json.dumps([str(Path.cwd()), dict(os.environ), sys.argv[2:]]).encode() + b"\n")
    sys.exit((connection.recv(1) or b"\xff")[0])
