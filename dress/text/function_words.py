"""English words that carry grammar rather than content."""

_WORDS = """
    a an the this that these those each every either neither some any no all both few many much
    more most less least other others another such several various same own
    i me my mine we us our ours you your yours he him his she her hers it its they them their
    theirs himself herself itself themselves who whom whose which what whatever whoever
    someone something anyone anything everyone everybody everything nobody nothing none
    about above across after against along alongside amid among amongst around as at before behind
    below beneath beside besides between beyond by despite down during except for from in inside
    into like near of off on onto out outside over past per since through throughout till to
    toward towards under unlike until up upon via with within without
    and but or nor so yet although though because if unless whereas whether while whilst once than
    when whenever where wherever why how
    am is are was were be been being do does did have has had having can could shall should will
    would may might must
    not also then there here now thus hence however therefore moreover furthermore nevertheless
    nonetheless meanwhile instead otherwise still just only even very too again already always
    never often sometimes perhaps rather almost soon later earlier today afterwards indeed
"""

FUNCTION_WORDS = frozenset(_WORDS.split())
