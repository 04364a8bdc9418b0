"""Serves moto on a free loopback port, and prints its URL."""

import logging
import threading

from moto.server import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server

services = DomainDispatcherApplication(create_backend_app)
one_at_a_time = threading.Lock()


def atomically(environ, start_response):
    # Moto checks a condition and then writes, without a lock. DynamoDB does both in one step.
    with one_at_a_time:
        return list(services(environ, start_response))


logging.getLogger("werkzeug").setLevel(logging.ERROR)
server = make_server("127.0.0.1", 0, atomically, threaded=True)
print(f"http://127.0.0.1:{server.port}", flush=True)
server.serve_forever()
