"""The grammar's words. "hard/plain/plain" is a word with its simpler substitutes."""


def _listed(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",")]


# Verbs go with the things and the adjectives of their own topic.
TOPICS = [
    (
        _listed(
            "constructed/built, renovated/repaired, demolished/destroyed, inspected/checked,"
            "purchased/bought, designed, painted, visited"
        ),
        _listed(
            "residence/house/home, fortress/castle/fort, thoroughfare/road/street,"
            "auditorium/hall/theatre, bridge, tower, library, school, station, mill, harbour,"
            "market"
        ),
        _listed(
            "enormous/huge/big, ancient/old/aged, diminutive/small/tiny,"
            "magnificent/grand/fine, wooden, narrow"
        ),
    ),
    (
        _listed(
            "composed/wrote, revised/changed, concluded/finished, discovered/found,"
            "criticised/attacked, translated, printed, read"
        ),
        _listed(
            "narrative/story/tale, periodical/magazine/paper, manuscript/book/text,"
            "melody/tune/song, poem, letter, report, play, song, guide"
        ),
        _listed(
            "lengthy/long/wordy, renowned/famous/known, humorous/funny/comic,"
            "concise/short/brief, sad, popular"
        ),
    ),
    (
        _listed(
            "acquired/got, transported/moved, concealed/hid, exhibited/showed, donated/gave,"
            "retained/kept, sold, cleaned"
        ),
        _listed(
            "vessel/ship/boat, automobile/car/van, apparatus/machine/tool,"
            "garment/coat/dress, timepiece/clock/watch, wagon, piano, statue, map, lamp"
        ),
        _listed(
            "costly/expensive/dear, peculiar/strange/odd, cumbersome/heavy/bulky,"
            "fragile/weak/frail, red, new"
        ),
    ),
]

WORKERS = _listed(
    "physician/doctor, attorney/lawyer, merchant/trader, instructor/teacher,"
    "mariner/sailor, author/writer, labourer/worker, farmer, baker, painter, judge,"
    "singer, nurse, pilot"
)
GROUPS = _listed(
    "inhabitants/people, youngsters/children, spectators/viewers, employees/workers,"
    "pupils/students, soldiers, travellers, neighbours"
)
FEELINGS = _listed(
    "astonished/surprised/amazed, delighted/happy/glad, furious/angry/cross,"
    "apprehensive/worried/afraid, exhausted/tired/weary, grateful/thankful, proud,"
    "calm"
)
EVENTS = _listed(
    "conflict/war, famine/hunger, celebration/party, inundation/flood, blaze/fire,"
    "storm, election, winter, harvest, strike"
)
TRAVELS = _listed("relocated/moved, journeyed/went, returned, sailed, walked, fled/ran")
QUANTITIES = _listed("approximately/about, roughly/about, nearly/almost, only, exactly")
SOURCES = _listed("records, newspapers, historians, archives, witnesses")
OPENERS = _listed("Nevertheless, Subsequently, Furthermore, Incidentally, Consequently, Meanwhile")
HEDGES = _listed("reportedly, eventually, apparently, evidently, ultimately")
MANNERS = _listed(
    "with great care, without any help, at short notice, against all advice, at some"
    "cost, after a long delay, for no clear reason, in some haste"
)

# Names are put together from syllables, so that they belong to nobody.
NAME_STARTS = _listed("Al, Bren, Cor, Dal, Ev, Fen, Gar, Hal, Is, Jor, Kel, Lor, Mar, Nor, Or, Tal")
NAME_MIDDLES = _listed("a, e, i, o, an, el, im, ur")
GIVEN_ENDS = _listed("na, ra, lo, vin, dor, sa")
FAMILY_ENDS = _listed("son, ley, man, ski, berg, ard")
PLACE_ENDS = _listed("ton, ville, mouth, ford, wick, dale")
INSTITUTIONS = _listed("University, Company, Society, Institute, Council")
