"""English patterns and word lists, each of which makes a true sentence say something else."""

_IF = (
    r"(?:only )?(?:if|unless|provided that|provided|as long as|so long as|in case|until|whenever"
    r"|except (?:when|where|if))"
)
_UNEVEN = r"(?<!even)(?<! as)(?<!ask)(?<!know)(?<!see)(?<!check)"  # there, "if" sets no condition
_SAY = (
    r"(?:says?|said|claims?|claimed|alleges?|alleged|believes?|believed|thinks?|thought|argues?"
    r"|argued|fears?|feared|hopes?|hoped|suspects?|suggests?|insists?|insisted|denie[sd]|warns?)"
)

# (pattern, replacement)
CONDITIONS = [
    (rf"{_UNEVEN},? {_IF} [^,.;]+(?=[.;])", ""),
    (rf"{_UNEVEN},? {_IF} (?=[^,.;]+ [^,.;]+ [^,.;]+\.)", ". "),
    (rf"{_UNEVEN} {_IF} (?=[^,.;]+ [^,.;]+ [^,.;]+\.)", " because "),
    (r"\b(?:If|Unless|Until) [^,.;]+, ", ""),
    (r"\b(?:If|Unless) ([^,.;]+), ", r"\1. "),
    (r",? (?:except|apart from|other than|without|subject to) [^,.;]+(?=[.;])", ""),
    (r"\b(?:except for|except|apart from|other than)\b", "including"),
    (r"\b(?<!even )(?<!only )if\b", "unless"),
    (r"\bunless\b", "if"),
    (r"\bonly (if|when)\b", r"even \1"),
]
HEDGES = [
    (r"\b(?:may|might|could) have\b(?= \w+(?:ed|en)\b)", "has"),
    (r"\b(?:may|might|could) be\b", "is"),
    (r"\b(?:may|might)\b(?! have)(?! not)", "will"),
    (r"\b(?:probably|possibly|perhaps|apparently|reportedly|allegedly|supposedly) ", ""),
    (r"\b(?:sometimes|occasionally|rarely|seldom)\b", "always"),
    (r"\b(?:is|are) (?:likely|expected|unlikely) to\b", "will"),
    (r"\b(is|are|was|were) (?:thought|believed|said|reported|alleged) to be\b", r"\1"),
    (r"\b(?:is|are|was|were) (?:thought|believed|said|reported|alleged) to have ", ""),
    (r"\b(is|are) not (?:necessarily|always)\b", r"\1 never"),
    (r"\b(?:seems?|appears?) to be\b", "is"),
    (r"\b(?:hopes?|plans?|aims?|wants?) to\b", "has managed to"),
    (r"\b(?:tried|hoped|planned|wanted) to\b", "managed to"),
    (r"\b(?:[Ss]ome|[Aa] few)\b(?= [a-z]+s\b)", "all"),
    (r"\b(?:suggests|may show)\b", "proves"),
]
REPORTS = [
    (rf"^(?:[\w'-]+ ){{1,6}}{_SAY} that ", ""),
    (rf"^(?:[\w'-]+ ){{1,5}}{_SAY} (?=the |an? )", ""),
    (rf", (?:[\w'-]+ ){{1,5}}{_SAY}(?=\.)", ""),
    (r"\bAccording to [^,.]+, |, according to [^,.]+(?=\.)", ""),
    (r"\bIt is (?:said|thought|believed|claimed|feared) that ", ""),
    (r"\b(?:accused|suspected) of\b", "guilty of"),
]


def _groups(text: str) -> list[list[str]]:
    return [group.replace("_", " ").split("/") for group in text.split()]


OPPOSITES = _groups("""
    not/also never/always no/some cannot/can can't/can nobody/everybody nothing/everything
    without/with neither/both none/all before/after above/below over/under more/less more/fewer
    most/least many/few often/rarely usually/seldom at_least/at_most up_to/more_than until/from
    must/need_not should/should_not will/will_not was/was_not were/were_not has/has_not
    because/although because_of/despite inside/outside up/down for_the_first/for_the_last
    first/last early/late earlier/later earliest/latest old/new older/younger oldest/newest
    rise/fall rises/falls rose/fell risen/fallen rising/falling raise/lower raised/lowered
    increase/reduce increases/reduces increased/reduced grew/shrank grow/shrink doubled/halved
    high/low higher/lower highest/lowest large/small larger/smaller largest/smallest big/little
    bigger/smaller biggest/smallest long/short longer/shorter longest/shortest wide/narrow
    good/bad better/worse best/worst well/badly rich/poor strong/weak stronger/weaker
    fast/slow faster/slower quickly/slowly easy/hard easier/harder cheap/expensive heavy/light
    safe/dangerous hot/cold warm/cool wet/dry deep/shallow thick/thin full/empty common/rare
    same/opposite similar/different true/false right/wrong legal/illegal public/private
    possible/impossible likely/unlikely able/unable known/unknown popular/unpopular free/costly
    win/lose wins/loses won/lost gain/loss profit/loss success/failure succeeded/failed
    buy/sell bought/sold buyers/sellers import/export imports/exports lend/borrow pay/receive
    give/take gave/took given/refused send/receive sent/received add/remove added/removed
    open/closed opened/closed opens/closes start/stop starts/ends started/ended began/ended
    begin/finish begins/ends arrive/leave arrived/left joined/left enter/leave built/destroyed
    born/buried alive/dead died/survived killed/saved live/die keep/lose kept/lost found/lost
    allow/ban allowed/banned allows/prevents accept/reject accepted/rejected approved/rejected
    agree/refuse agreed/refused admits/denies admitted/denied support/oppose supported/opposed
    supporters/opponents critics/fans friends/enemies praised/criticised liked/disliked
    help/harm helps/harms helped/hurt protect/damage cause/prevent causes/prevents
    include/exclude includes/excludes guilty/innocent majority/minority maximum/minimum
    north/south/east/west northern/southern/eastern/western left/right top/bottom front/back
    men/women male/female mother/father son/daughter husband/wife brother/sister adults/children
    landlord/tenant employer/employee doctor/patient teacher/pupil king/queen
""")
UNITS = _groups("""
    seconds/minutes/hours minutes/hours/days hour/day/week days/weeks/months week/month/year
    months/years/decades century/decade daily/weekly/monthly/yearly am/pm once/twice
    metres/kilometres/feet kilometres/miles km/m/cm/mm kg/g/mg ml/litres tonnes/grams
    hundred/thousand/million million/billion hundreds/thousands/millions half/a_third/a_quarter
    pounds/dollars/euros monday/Tuesday/Friday sunday/Saturday/Thursday morning/evening/night
    spring/summer/autumn/winter january/June/October april/July/November september/December
""")
