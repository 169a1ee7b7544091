"""`gammonry external`"""


def external() -> None:
    raise NotImplementedError
