"""`gammonry plays`"""

from gammonry.cli.batch import AsJson, Dice, Ids, answer_each, print_json
from gammonry.formats import gnubg_id, position_id, xgid
from gammonry.rules import GammonryError, Situation, play_unchecked
from gammonry.text import Message, gettext, ngettext


def plays(ids: Ids = None, roll: Dice = None, as_json: AsJson = False) -> None:

    def answer(situation: Situation) -> None:
        found = _legal_plays(situation)
        if as_json:
            listed = [{"play": play, "position_id": after} for play, after in found]
            print_json({"xgid": xgid(situation), "gnubg_id": gnubg_id(situation), "plays": listed})
        else:
            _print(situation, found)

    answer_each(ids, answer, roll=roll, as_json=as_json)


def _legal_plays(situation: Situation) -> list[tuple[str, str]]:
    position, roll = situation.position, situation.roll
    if roll is None:
        raise GammonryError(Message("the ID has no dice: give a roll, such as --roll 31"))
    made = (
        play_unchecked(position, (step[:2] for step in play.steps)) for play in position.plays(roll)
    )
    return [(str(play), position_id(after)) for play, after in made]


def _print(situation: Situation, found: list[tuple[str, str]]) -> None:
    roll = situation.roll
    count = ngettext(
        "%(roll)s has %(num)s legal play", "%(roll)s has %(num)s legal plays", len(found), roll=roll
    )
    none = gettext("%(roll)s has no legal play", roll=roll)
    print(xgid(situation), gnubg_id(situation), count if found else none, sep="\n")
    width = max((len(play) for play, _ in found), default=0)
    for play, after in found:
        print(f"  {play:{width}}  {after}")
    print()
