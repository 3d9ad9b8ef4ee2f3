"""The grammar's words. "hard/plain" is a word with its simpler substitute."""


def _listed(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",")]


# Verbs go with the things and the adjectives of their own topic.
TOPICS = [
    (
        _listed("constructed/built, renovated/repaired, demolished/destroyed, inspected/checked,"
                "purchased/bought, designed, painted, visited"),
        _listed("residence/house, fortress/castle, thoroughfare/road, auditorium/hall, bridge,"
                "tower, library, school, station, mill, harbour, market"),
        _listed("enormous/huge, ancient/old, diminutive/small, magnificent/grand, wooden, narrow"),
    ),
    (
        _listed("composed/wrote, revised/changed, concluded/finished, discovered/found,"
                "criticised/attacked, translated, printed, read"),
        _listed("narrative/story, periodical/magazine, manuscript/book, melody/tune, poem, letter,"
                "report, play, song, guide"),
        _listed("lengthy/long, renowned/famous, humorous/funny, concise/short, sad, popular"),
    ),
    (
        _listed("acquired/got, transported/moved, concealed/hid, exhibited/showed, donated/gave,"
                "retained/kept, sold, cleaned"),
        _listed("vessel/ship, automobile/car, apparatus/machine, garment/coat, timepiece/clock,"
                "wagon, piano, statue, map, lamp"),
        _listed("costly/expensive, peculiar/strange, cumbersome/heavy, fragile/weak, red, new"),
    ),
]  # fmt: skip

WORKERS = _listed(
    "physician/doctor, attorney/lawyer, merchant/trader, instructor/teacher, mariner/sailor,"
    "author/writer, labourer/worker, farmer, baker, painter, judge, singer, nurse, pilot"
)
GROUPS = _listed(
    "inhabitants/people, youngsters/children, spectators/viewers, employees/workers,"
    "pupils/students, soldiers, travellers, neighbours"
)
FEELINGS = _listed(
    "astonished/surprised, delighted/happy, furious/angry, apprehensive/worried,"
    "exhausted/tired, grateful/thankful, proud, calm"
)
EVENTS = _listed(
    "conflict/war, famine/hunger, celebration/party, inundation/flood, blaze/fire, storm,"
    "election, winter, harvest, strike"
)
TRAVELS = _listed("relocated/moved, journeyed/went, returned, sailed, walked, fled/ran")
QUANTITIES = _listed("approximately/about, roughly/about, nearly/almost, only, exactly")
SOURCES = _listed("records, newspapers, historians, archives, witnesses")
OPENERS = _listed("Nevertheless, Subsequently, Furthermore, Incidentally, Consequently, Meanwhile")
HEDGES = _listed("reportedly, eventually, apparently, evidently, ultimately")
MANNERS = _listed(
    "with great care, without any help, at short notice, against all advice, at some cost,"
    "after a long delay, for no clear reason, in some haste"
)

# Names are put together from syllables, so that they belong to nobody.
NAME_STARTS = _listed("Al, Bren, Cor, Dal, Ev, Fen, Gar, Hal, Is, Jor, Kel, Lor, Mar, Nor, Or, Tal")
NAME_MIDDLES = _listed("a, e, i, o, an, el, im, ur")
GIVEN_ENDS = _listed("na, ra, lo, vin, dor, sa")
FAMILY_ENDS = _listed("son, ley, man, ski, berg, ard")
PLACE_ENDS = _listed("ton, ville, mouth, ford, wick, dale")
INSTITUTIONS = _listed("University, Company, Society, Institute, Council")
