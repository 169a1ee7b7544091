"""`gammonry search`"""


def search() -> None:
    raise NotImplementedError
