"""Two people at one match, over real sockets."""

from contextlib import ExitStack, contextmanager

from tests.support.client import Client


class Page(Client):
    """It also keeps the last `online`, and the chat."""

    def __init__(self, server, match_id, visitor, after=0, **options):
        super().__init__(
            server, match_id, after, additional_headers=visitor and visitor.cookie, **options
        )
        self.visitor, self.online, self.chat = visitor, None, []

    def receive(self, *types):
        while True:
            message = super().receive("update", "duel", "chat", *types)
            self.online = message.get("duel", self.online)
            self.chat += message.get("lines", [])
            if message["type"] in types:
                return message

    def until(self, holds):
        while not holds(self):
            self.receive("update", "duel", "chat")

    def refusal(self):
        return self.receive("refused")["reason"]


def link_of(host, **chosen):
    """The token."""
    made = host.post("/api/friend-links", json=chosen).raise_for_status()
    return made.json()["url"].rpartition("/")[2]


def follow(visitor, token, name="Ben"):
    """The match's ID."""
    answer = visitor.post(f"/api/friend-links/{token}", json={"name": name})
    return answer.raise_for_status().json()["match_id"]


def watch_link(player, match_id):
    """The token."""
    made = player.post(f"/api/matches/{match_id}/watch-link").raise_for_status()
    return made.json()["url"].rpartition("/")[2]


def spectator_at(server, player, match_id):
    """A page without an account, which has come by the player's link."""
    return Page(server, watch_link(player, match_id), None, under="watch-links")


@contextmanager
def seated(match_id, *places):
    """A page for each (server, visitor), once both players see each other."""
    with ExitStack() as stack:
        pages = [stack.enter_context(Page(server, match_id, who)) for server, who in places]
        for page in pages:
            page.until(lambda page: all(page.online["connected"].values()))
        yield pages


def begin(one, other):
    """Both are ready, and the dice are thrown. Returns the mover, and then the other."""
    seq = one.state["seq"]
    one.offer("roll")
    other.until(lambda page: page.online["awaited"] == "near" or page.state["seq"] > seq)
    if other.state["seq"] == seq:
        other.offer("roll")
    return both_at(seq + 1, one, other)


def both_at(seq, one, other):
    one.await_seq(seq)
    other.await_seq(seq)
    return (other, one) if one.waiting.get("by") == "far" else (one, other)


def step(mover, other, kind=None, **details):
    """The mover does this, or else something legal. Returns who must act next, then the other."""
    seq = mover.state["seq"] + 1
    mover.offer(**({"kind": kind, **details} if kind else mover.next_action()))
    return both_at(seq, mover, other)
