"""The English word lists by which names are told from other words."""

from dress.text.function_words import FUNCTION_WORDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Lower case: words that often open a sentence and are hardly ever a name.
OPENERS = FUNCTION_WORDS | _words("""
    one two three four five six seven eight nine ten eleven twelve twenty half first second third
    last next early late former modern recent current prior due according together overall further
    born known given built made found held written taken seen see let please note yes well oh
    people men women children life work water food music time history research police things
    part use example examples references external large small good long common similar different
    apart yesterday tomorrow tonight maybe twice
""")
ORDINARY_ENDINGS = tuple(_words("ly ing ed tion sion ment ness ity ism ous ive ical ful able ists"))
# What follows a name that is the subject of its sentence.
AFTER_SUBJECT = _words("""
    is was has had 's , -LRB- and also then later now will would did does said says became began
    won wrote made took went left grew met came gave got lost led ran held built bought sold told
    found saw spent sang taught thought kept sent chose drew brought paid lies lives plays
""")

CALENDAR = _words("""
    January February March April May June July August September October November December
    Jan. Feb. Mar. Apr. Jun. Jul. Aug. Sep. Sept. Oct. Nov. Dec.
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday AD BC BCE CE A.D. B.C.
""")
TITLES = _words("""
    Mr Mrs Ms Dr Mr. Mrs. Ms. Dr. Prof. Rev. Miss Sir Dame Lord Lady King Queen Prince Princess
    Emperor Empress Pope President Prime Minister Senator Governor Mayor Professor Doctor Captain
    Colonel Admiral Bishop Judge
""")
# Capitalised, but frequent enough to be learnt as words, unless they are part of a longer name.
COMMON_ALONE = _words("""
    I TV DVD CD DNA God Earth Internet Christmas North South East West Northern Southern Eastern
    Western American British English French German Italian Spanish Portuguese Dutch Swiss Swedish
    Norwegian Danish Finnish Polish Russian Greek Roman Latin Irish Scottish Welsh Austrian Belgian
    Czech Hungarian Turkish Chinese Japanese Korean Indian Pakistani Australian Canadian Mexican
    Brazilian Egyptian Israeli Persian Arab Arabic Hebrew Soviet European African Asian Americans
    Christian Catholic Jewish Muslim Islamic Hindu Buddhist
""")
PARTICLES = _words("de del della der den di da du dos van von la le al el bin ibn y upon sur &")

ORGANIZATIONS = _words("""
    University College School Academy Institute Institution Company Corporation Inc. Ltd. Co. Corp.
    Group Bank Party Council Committee Commission Association Society Union League Federation Club
    F.C. FC Department Ministry Agency Bureau Office Service Army Navy Force Parliament Congress
    Senate Assembly Court Church Foundation Organization Organisation Museum Library Hospital Press
    Records Studios Pictures Entertainment Airlines Airways Railway Network Times News Orchestra
    Nations Board Trust Industries Systems Motors
""")
PLACES = _words("""
    River Lake Sea Ocean Bay Gulf Island Islands Isle Mount Mt. Mountain Mountains Valley Hill
    Hills Forest Desert Coast Beach Cape Peninsula Strait Falls Creek Canal City Town Village
    County District Province Region State States Kingdom Republic Empire Territory Street Road
    Avenue Square Park Bridge Airport Station Castle Palace Port Fort San Los Las North South East
    West
    Africa America Asia Europe Antarctica Australia Argentina Austria Belgium Brazil Britain Canada
    China Denmark Egypt England Finland France Germany Greece India Indonesia Iran Iraq Ireland
    Israel Italy Japan Korea Mexico Netherlands Norway Pakistan Poland Portugal Russia Scotland
    Spain Sweden Switzerland Turkey Wales Zealand U.S. US USA UK U.K. California Florida Texas York
    London Paris Berlin Rome Moscow Tokyo Chicago
""")
THINGS = _words("""
    War Battle Revolution Treaty Act Cup Championship Championships Games Olympics Prize Award
    Awards Festival Day Series Hurricane Storm Order Age Ages Book
""")
# Words after which "of" continues the name, as in Bank of England.
TAKES_OF = ORGANIZATIONS | THINGS | _words("Gulf Isle Bay Sea Republic Kingdom States House Hall")
BEFORE_PLACE = _words("in near at from across throughout into around outside")
PLACE_NOUNS = _words("""
    city town village capital state province region district county canton department municipality
    commune island north south east west coast part
""")
