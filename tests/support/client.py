"""A page without a browser: it plays a match over the real socket, and checks each message."""

import json

from websockets.sync.client import connect

from tests.support.contract import message_reader
from tests.support.server import FIRST_COMPILE


class Client:
    def __init__(self, server, match_id, after=0, *, under="matches", **options):
        path = f"/api/{under}/{match_id}/socket"
        url = f"ws://127.0.0.1:{server.port}{path}?after={after}"
        self._read = message_reader(server, path)
        self._connecting = connect(url, proxy=None, max_queue=None, **options)
        self.events, self.state = [], None
        self.expects_refusals = False

    def __enter__(self):
        self.socket = self._connecting.__enter__()
        self.receive("update")
        return self

    def __exit__(self, *error):
        self._connecting.__exit__(*error)

    @property
    def waiting(self):
        return self.state["waiting"]

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self, *types):
        """The next message of one of these types. A refusal must be expected."""
        while True:
            message = self._read(self.socket.recv(timeout=FIRST_COMPILE))
            if message["type"] == "update":
                self.keep = message["keep"]
                self.events = [event for event in self.events if event["seq"] <= self.keep]
                self.events += message["events"]
                self.state = message["state"]
            if message["type"] in types:
                return message
            assert self.expects_refusals or message["type"] != "refused", message["reason"]

    def offer(self, kind, **details):
        """Send an action without waiting for what comes of it."""
        self.send(type="act", seq=self.state["seq"] + 1, action={"kind": kind, **details})

    def act(self, kind, **details):
        """Send an action, and wait until it is our turn again."""
        self.offer(kind, **details)
        self.receive("update")
        self.await_turn()

    def await_turn(self):
        while self.waiting.get("by") == "far":
            self.receive("update")

    def await_seq(self, seq):
        while self.state["seq"] < seq:
            self.receive("update")

    def hint(self, ply=0):
        self.send(type="hint", id=1, seq=self.state["seq"], ply=ply)
        while not (answer := self.receive("hint"))["final"]:
            pass
        return answer["hint"]

    def first_play(self):
        graph, node, steps = self.waiting["graph"], 0, []
        while graph[node]:
            edge = graph[node][0]
            steps.append({"from": edge["from"], "to": edge["to"]})
            node = edge["node"]
        return steps

    def next_action(self):
        """Something legal: the first play, and yes to any offer."""
        if self.waiting["for"] == "play":
            return {"kind": "play", "steps": self.first_play()}
        return {"kind": "roll" if self.waiting["for"] == "opening" else self.waiting["for"]}

    def play_until(self, waiting_for):
        self.await_turn()
        while self.waiting["for"] != waiting_for:
            self.act(**self.next_action())
