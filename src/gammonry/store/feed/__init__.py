"""The feed's rows. Who may see or change them is for `study.feed` to say."""

from gammonry.store.feed.posts import NotInFeedError

__all__ = ["NotInFeedError"]
