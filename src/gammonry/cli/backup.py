"""`gammonry backup` and `gammonry restore`"""


def backup() -> None:
    raise NotImplementedError


def restore() -> None:
    raise NotImplementedError
