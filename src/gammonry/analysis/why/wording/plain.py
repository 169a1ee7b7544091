"""The same reasons for a beginner: no figures, and no word that the rules do not use."""

from gammonry.analysis.why.facts import Wording
from gammonry.text import Message

PLAIN: Wording = {
    "plain-close": Message(
        "%(play)s and %(other)s are both fine: there is almost nothing between them."
    ),
    "plain-ends-game": Message("%(play)s ends the game."),
    "plain-unclear": Message("%(play)s works out better, though there is no simple reason for it."),
    # A play, by its theme.
    "plain-anchor": Message(
        "%(play)s has two of your back checkers together on a good point. They cannot be hit "
        "there, and give you a safe place to land."
    ),
    "plain-split": Message(
        "%(play)s gets a back checker moving, before the opponent can block it in."
    ),
    "plain-escape": Message("%(play)s takes a back checker farther on its way home."),
    "plain-prime-edge": Message(
        "%(play)s moves right up to the opponent's wall of points, from where it can jump over."
    ),
    "plain-shots": Message(
        "%(play)s is safer: %(other)s leaves a lone checker where a hit is more likely, or costs "
        "more."
    ),
    "plain-return-shots": Message(
        "%(other)s hits, but makes it too easy for the opponent to hit you back."
    ),
    "plain-blots": Message(
        "%(other)s leaves a lone checker that the opponent would be glad to hit."
    ),
    "plain-duplication": Message(
        "After %(play)s the opponent needs the same number for two jobs, so fewer rolls hurt you."
    ),
    "plain-pay-now": Message("%(play)s takes a small risk now, to avoid a bigger one later."),
    "plain-hit": Message("%(play)s hits a checker, which has to start its journey all over again."),
    "plain-attack": Message(
        "%(play)s hits a checker, and the opponent can do nothing else until it is back in."
    ),
    "plain-tempo": Message(
        "%(play)s hits, so the opponent must spend half of the roll on coming back in."
    ),
    "plain-home-board": Message(
        "%(play)s holds a good point in your home board. Each one makes it harder for a checker "
        "that you hit to come back in."
    ),
    "plain-prime": Message(
        "%(play)s gives you a better wall of points, which the opponent will find hard to pass."
    ),
    "plain-outfield": Message(
        "%(play)s holds a useful point, where your checkers can land and the opponent's cannot."
    ),
    "plain-builders": Message(
        "%(play)s puts your spare checkers where more rolls will work well next turn."
    ),
    "plain-timing": Message(
        "%(play)s keeps your checkers where they are still of use. Once they have gone deep into "
        "your home, they cannot come back."
    ),
    "plain-contact": Message(
        "%(play)s stays in the opponent's way, which gives you more chances to hit a checker."
    ),
    "plain-clearing": Message(
        "%(play)s makes it easier to move your last checkers without leaving one alone."
    ),
    "plain-wastage": Message(
        "%(play)s wastes less of the roll, so you will have your checkers off sooner."
    ),
    "plain-race": Message("You are ahead in the race, so head for home with %(play)s."),
    "plain-gammon": Message(
        "%(play)s makes it less likely that you lose before bearing off a checker, which would "
        "cost you extra."
    ),
    "plain-score": Message(
        "The score changes what a big win or loss is worth, and %(play)s suits it better."
    ),
    # A play, where its theme's sentence would not fit.
    "plain-hits-off-edge": Message(
        "%(play)s hits the checker that was about to jump over your wall of points."
    ),
    **dict.fromkeys(
        ("plain-moves-into-attack", "plain-splits-into-attack", "plain-too-far-up"),
        Message("%(other)s moves a checker up to where the opponent wants to hit it."),
    ),
    "plain-hits-too-soon": Message(
        "%(other)s hits too soon: you are not yet ready to keep that checker in."
    ),
    "plain-second-checker": Message(
        "%(play)s lets the opponent hit you, so that you may come round and hit a second checker."
    ),
    "plain-joins-anchor": Message(
        "%(play)s brings a lone back checker to the others, where it cannot be hit."
    ),
    "plain-frees-spare": Message("%(play)s takes a back checker farther on its way home."),
    "plain-early-split": Message(
        "%(other)s separates your back checkers, which are safer together for now."
    ),
    "plain-has-returns": Message(
        "This is a good time for the risk of %(play)s: if the opponent hits you, you may well hit"
        " back."
    ),
    "plain-pays-later": Message(
        "%(play)s is safe for now, and there is no need to take a risk yet."
    ),
    "plain-more-off": Message("%(play)s takes more checkers off, and that is what wins the race."),
    "plain-off-for-gammon": Message(
        "%(play)s takes more checkers off, so you may finish before the opponent bears one off, "
        "which earns you extra."
    ),
    **dict.fromkeys(
        ("plain-goes-for-gammon", "plain-attacks-for-gammon"),
        Message(
            "%(play)s makes it more likely that you win before the opponent bears off a checker, "
            "which earns you extra."
        ),
    ),
    "plain-off-for-backgammon": Message("%(play)s gives you more chances of a triple win."),
    "plain-goes-for-backgammon": Message("%(play)s gives you more chances of a triple win."),
    "plain-saves-backgammon": Message("%(play)s makes a triple loss less likely."),
    "plain-runs-from-backgammon": Message(
        "%(play)s hurries out of the opponent's home, which makes a triple loss less likely."
    ),
    # The cube.
    "plain-double": Message("Double now: your advantage is big enough to play for twice as much."),
    "plain-double-anyway": Message("Double now: you have more to gain by it than to lose."),
    "plain-no-double": Message(
        "Wait: your advantage is not big enough to double, and you can still do it later."
    ),
    "plain-not-ahead": Message("Do not double: you are not the favourite in this game."),
    "plain-too-good": Message("Play on without doubling: you have a good chance of a bigger win."),
    "plain-take": Message(
        "Take: you will win often enough that playing on costs less than giving up."
    ),
    "plain-pass": Message(
        "Pass: playing on for twice as much would cost you more than giving up now."
    ),
    "plain-by-score": Message("The score of the match makes the difference here."),
    "plain-you-lead": Message("You are ahead in the race."),
    "plain-opponent-leads": Message("The opponent is ahead in the race."),
    "plain-you-have-fewer": Message("You have fewer checkers left to bear off."),
    "plain-opponent-has-fewer": Message("The opponent has fewer checkers left to bear off."),
    "plain-close-race": Message("The race is still open."),
    "plain-you-threaten": Message(
        "Many of your next rolls will make things worse for the opponent."
    ),
    "plain-opponent-threatens": Message(
        "Many of the opponent's next rolls will make things worse for you."
    ),
    "plain-your-board": Message("Your checkers are well placed for the fight."),
    "plain-opposing-board": Message("The opponent's checkers are well placed for the fight."),
    "plain-your-weak-board": Message("Your home board is weak."),
    "plain-opposing-weak-board": Message("The opponent's home board is weak."),
    "plain-your-trouble": Message("You still have trouble ahead in getting your checkers home."),
    "plain-opposing-trouble": Message(
        "The opponent still has trouble ahead in getting their checkers home."
    ),
}
