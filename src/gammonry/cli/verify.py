"""`gammonry verify`"""


def verify() -> None:
    raise NotImplementedError
