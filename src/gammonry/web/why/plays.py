"""The evidence on a play, as the text that the page shows."""

from collections.abc import Iterator, Sequence

from gammonry.analysis.why import PlayReasons, replies
from gammonry.analysis.why.board import on_roll
from gammonry.analysis.why.causes import of_36
from gammonry.analysis.why.counts import Counts
from gammonry.analysis.why.main_reason import spoken
from gammonry.analysis.why.play_facts import about, plain_play_facts, play_facts
from gammonry.analysis.why.reasons import PlayEvidence
from gammonry.analysis.why.replies import Reply
from gammonry.analysis.why.searcher import PLY
from gammonry.analysis.why.sentences import phrases, untagged
from gammonry.analysis.why.split import Part
from gammonry.analysis.why.words import percent, play_text, roll_names
from gammonry.engine.panel import millipoints, signed, verdict
from gammonry.formats import xgid
from gammonry.rules import Cube, Money, Roll
from gammonry.text import format_number, gettext, join_sentences, ngettext, pgettext
from gammonry.web.why.causes import cause_rows, marks, plan_label
from gammonry.web.why.change import change_json
from gammonry.web.why.models import (
    ComparedChoice,
    CountCell,
    CountRow,
    FigureRow,
    GapSplit,
    PlayExplanation,
    RollCell,
    RollGrid,
    RollLine,
)

_FULL_HEAT = 0.15  # A smaller gap than this is never drawn at full strength.


def plays_json(reasons: PlayReasons, *, with_change: bool = True) -> PlayExplanation:
    lines = reasons.lines
    names = [str(line.play) for line in lines]
    texts = [untagged([about(reasons, cause.fact)]) for cause in reasons.causes]
    boards = [*(line.board for line in reasons.pair.lines), on_roll(reasons.situation.position)]
    return PlayExplanation(
        ply=reasons.ply,
        choices=[
            ComparedChoice(
                label=str(line.play), equity=signed(line.outcome.equity), chosen=line.is_chosen
            )
            for line in lines
        ],
        gap=format_number(reasons.split.gap / 1000, ".3f"),
        summary=phrases(play_facts(reasons)),
        plain=untagged(plain_play_facts(reasons)),
        plan=plan_label(reasons.pair.plan),
        causes=cause_rows(reasons.causes, texts, reasons.themes, names),
        marks=marks(spoken(reasons), boards, [line.play for line in lines]),
        split=_split(reasons),
        rolls=_rolls(reasons) if reasons.rolls else None,
        counts=_differing(reasons),
        change=change_json(reasons, is_searched=with_change),
    )


def _split(reasons: PlayReasons) -> GapSplit:
    split = reasons.split
    parts = {
        pgettext("chance of winning", "Wins"): split.wins,
        gettext("Gammons won"): split.gammons_won,
        gettext("Gammons lost"): split.gammons_lost,
    }
    rows = [(label, _against(part), part.millipoints) for label, part in parts.items()]
    won, lost = (abs(part.weight) / 2 for part in (split.gammons_won, split.gammons_lost))
    notes = [gettext("1%% of wins is worth 0.020.")]
    if won or lost:
        worth = gettext(
            "Here a gammon won is worth %(won)s of a win and a gammon lost %(lost)s; "
            "backgammons are counted with them.",
            won=format_number(won, ".2f"),
            lost=format_number(lost, ".2f"),
        )
        notes.append(worth)
    else:
        del rows[1:]
        notes.append(gettext("Gammons do not count here."))
    if split.cube:
        rows.append((gettext("Cube"), gettext("the rest"), split.cube))
        notes.append(
            gettext("The rest is what later doubles add to those chances, or take from them.")
        )
        score = reasons.situation.score
        if isinstance(score, Money) and score.jacoby and reasons.situation.cube == Cube():
            notes.append(
                gettext("That includes gammons which do not count, if the cube is never turned.")
            )
    widest = max(1, *(abs(gain) for *_, gain in rows))
    return GapSplit(
        rows=[
            FigureRow(label=label, detail=detail, figure=_gain(gain), bar=gain / widest)
            for label, detail, gain in rows
        ],
        total=_gain(split.gap),
        note=join_sentences(notes),
    )


def _against(part: Part) -> str:
    better, worse = percent(part.better), percent(part.worse)
    return gettext("%(better)s against %(worse)s", better=better, worse=worse)


def _gain(amount: int) -> str:
    """`amount` is in millipoints."""
    return format_number(amount / 1000, "+.3f" if amount else ".3f")


def _rolls(reasons: PlayReasons) -> RollGrid:
    found, key_rolls = reasons.rolls, reasons.key_rolls
    widest = max(_FULL_HEAT, *(abs(each.gap) for each in found))
    return RollGrid(
        headline=ngettext("%(num)s stands out", "%(num)s stand out", replies.count(key_rolls))
        if key_rolls
        else gettext("none stands out"),
        note=join_sentences(_rolls_note(reasons)),
        cells=[
            RollCell(
                roll=str(each.roll),
                figure=f"{gain:+}" if gain else "0",
                heat=each.gap / widest,
                ringed=each in key_rolls,
                lines=[_reply(reasons.better, each.better), _reply(reasons.worse, each.worse)],
            )
            for each in sorted(found, key=lambda each: -each.gap)
            for gain in [millipoints(each.better.equity) - millipoints(each.worse.equity)]
        ],
    )


def _rolls_note(reasons: PlayReasons) -> Iterator[str]:
    average = replies.total(reasons.rolls)
    yield gettext(
        "Each square is what %(play)s gains after that roll and its best reply, in thousandths.",
        play=reasons.better.play,
    )
    if reasons.ply == PLY:
        yield gettext(
            "They average %(gain)s, one ply deeper than the gap above.", gain=signed(average)
        )
        if reasons.split.gap and millipoints(average) < 0:
            yield gettext("So a deeper search may prefer the other play.")
    else:
        yield gettext("They average %(gain)s.", gain=signed(average))
    if reasons.better.is_doubled or reasons.worse.is_doubled:
        yield gettext("They assume that the opponent rolls without doubling.")
    yield gettext("Each reply is chosen at 1-ply, and judged at 2-ply.")
    yield gettext("The equities are yours.")
    if reasons.key_rolls:
        share = format_number(replies.share(reasons.key_rolls, reasons.rolls), ".0%")
        yield gettext("The ringed rolls make %(share)s of all that it gains.", share=share)


def _reply(line: PlayEvidence, reply: Reply) -> RollLine:
    return RollLine(
        title=gettext("After %(play)s", play=line.play),
        text=play_text(reply.play),
        figure=signed(reply.equity),
        id=xgid(reply.situation),
    )


def _differing(reasons: PlayReasons) -> list[CountRow]:
    is_race = all(line.after.position.is_race for line in reasons.lines)
    both = (
        _counts(*each, is_race=is_race) for each in zip(reasons.lines, reasons.counts, strict=True)
    )
    return [
        CountRow(label=label, cells=(ours, theirs))
        for (label, ours), (_, theirs) in zip(*both, strict=True)
        if ours != theirs
    ]


def _counts(
    line: PlayEvidence, counts: Counts, *, is_race: bool
) -> Iterator[tuple[str, CountCell]]:
    def rolls(found: Sequence[Roll]) -> CountCell:
        return CountCell(figure=str(of_36(found)), detail=", ".join(roll_names(found)))

    def points(found: Sequence[int]) -> CountCell:
        where = gettext("on %(points)s", points=", ".join(map(str, found)))
        return CountCell(figure=str(len(found)), detail=where if found else "")

    answer = line.outcome.answer
    yield gettext("Checkers hit"), points(counts.hit)
    yield gettext("Shots left"), rolls(counts.shots)
    yield gettext("Rolls that hit a back blot"), rolls(counts.attacks)
    yield gettext("Blots"), points(counts.blots)
    yield gettext("Points made"), points(counts.made)
    yield gettext("Points given up"), points(counts.given_up)
    yield gettext("Home points"), points(counts.board)
    yield gettext("Prime"), points(counts.prime)
    yield gettext("Rolls that cannot move"), rolls(counts.stuck)
    yield gettext("Checkers back"), CountCell(figure=str(counts.back))
    if is_race:
        yield gettext("Checkers outside"), CountCell(figure=str(counts.outside))
        yield gettext("Pips to come home"), CountCell(figure=str(counts.homeward))
    yield gettext("Gaps"), points(counts.gaps)
    yield gettext("Checkers on 1 and 2"), CountCell(figure=str(counts.buried))
    yield gettext("Checkers off"), CountCell(figure=str(counts.off))
    race = gettext("%(own)s to %(other)s", own=counts.pips[0], other=counts.pips[1])
    yield gettext("Race"), CountCell(figure=race)
    action = verdict(answer) if answer and line.is_doubled else gettext("No double")
    yield gettext("Opponent's cube"), CountCell(figure=action)
