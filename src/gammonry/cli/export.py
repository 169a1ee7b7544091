"""`gammonry export`"""


def export() -> None:
    raise NotImplementedError
