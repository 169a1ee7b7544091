"""`gammonry analyze`"""


def analyze() -> None:
    raise NotImplementedError
