"""`gammonry show`"""


def show() -> None:
    raise NotImplementedError
