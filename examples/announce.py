#!/usr/bin/env python3
"""Tells everyone in a running world something, over the bus, as `warren admin announce` does.

    python3 announce.py --data data "The ferry leaves in five minutes."

It needs protoc, pyzmq and protobuf: on Debian, protobuf-compiler, python3-zmq and python3-protobuf.
"""
import argparse
import importlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from types import ModuleType

import zmq
from zmq.auth.certs import load_certificate

SCHEMA_FOLDERS = [
    Path(__file__).resolve().parent.parent,
    Path("/usr/local/share/warren"),
    Path("/usr/share/warren"),
]
OK = 0  # Of Code, in client.proto.


def compile_schemas(folders: list[Path]) -> ModuleType:
    """Returns admin.proto's module. A lasting program would run protoc once, as it is built."""
    folder = next((each for each in folders if (each / "messages/admin.proto").exists()), None)
    if folder is None:
        sys.exit(f"There is no messages/admin.proto in {folders[0]}. Name its folder in --schemas.")
    schemas = [f"messages/{path.name}" for path in folder.glob("messages/*.proto")]
    with tempfile.TemporaryDirectory() as output:
        subprocess.run(["protoc", f"--python_out={output}", *schemas], cwd=folder, check=True)
        sys.path.insert(0, output)
        return importlib.import_module("messages.admin_pb2")


def call(bus: str, key_file: Path, request: bytes, patience_s: float) -> bytes:
    """Every node and operator has the same key pair, so it is the server's key too."""
    public_key, secret_key = load_certificate(key_file)
    with zmq.Context() as context, context.socket(zmq.REQ) as socket:
        socket.curve_serverkey = public_key
        socket.curve_publickey = public_key
        socket.curve_secretkey = secret_key
        socket.ipv6 = bus.startswith("[")
        socket.linger = 0
        socket.connect(f"tcp://{bus}")
        socket.send(request)
        if not socket.poll(round(patience_s * 1000)):
            sys.exit(f"No answer came from {bus}. Is the server running, and is this its key?")
        return bytes(socket.recv())


def main() -> None:
    parser = argparse.ArgumentParser(description="Tells everyone who is online.")
    parser.add_argument("text")
    parser.add_argument("--data", type=Path, default="data", help="the folder of a `warren run`")
    parser.add_argument("--bus", help="in a cluster, HOST:PORT of any shard")
    parser.add_argument("--key", type=Path, help="in a cluster, its key")
    parser.add_argument("--schemas", type=Path, help="the folder that holds messages/*.proto")
    parser.add_argument("--wait", type=float, default=12, help="seconds to wait for the reply")
    options = parser.parse_args()

    admin = compile_schemas([options.schemas] if options.schemas else SCHEMA_FOLDERS)
    bus = options.bus or json.loads((options.data / "server.address").read_text())["bus"]
    key_file = options.key or options.data / "cluster.key"
    request = admin.AdminRequest(id=1, announce=options.text).SerializeToString()
    reply = admin.AdminReply.FromString(call(bus, key_file, request, options.wait))
    if reply.code != OK:
        sys.exit(reply.message)
    print("Announced.")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
