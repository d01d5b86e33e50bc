"""Runs on the virtual phone: opens the join page at URL, and takes a seat as NAME."""

import json
import sys
from urllib.request import urlopen

from websockets.sync.client import connect

url, name = sys.argv[1:]
with urlopen(url) as page:
    cookie = {"Cookie": page.headers["Set-Cookie"].partition(";")[0]}
socket = url.replace("http:", "ws:").replace("/join", "/ws/seat")
with connect(socket, additional_headers=cookie, open_timeout=60) as seat:
    seat.send(json.dumps({"do": "sit", "name": name}))
    sys.exit(next(reply["error"] for reply in map(json.loads, seat) if "reply" in reply))
