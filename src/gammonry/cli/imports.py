"""`gammonry import`"""


def import_() -> None:
    raise NotImplementedError
