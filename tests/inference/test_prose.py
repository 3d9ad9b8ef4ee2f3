"""What a model is given of a text, and what is made of its answers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dress.config.controls import Values
from dress.config.training import Decode
from dress.errors import UserError
from dress.inference.description import Description
from dress.inference.framing import frame
from dress.inference.prose import why_not_prose
from dress.inference.simplifier import Simplifier
from dress.text.reading import read_lines
from dress.text.sentences import split_sentences
from dress.text.tokens import tokenize


class Model:
    def __init__(self, answer, controls=None):
        self.answer, self.read = answer, []
        self.description = Description(
            system="stub", lexical=False, decode=Decode(), max_tokens=80, controls=controls
        )

    def rewrite(self, sentences, controls):
        self.read += sentences
        return [self.answer(sentence, controls) for sentence in sentences]


def outcome(source, rewrite, guard=False, **options):
    simplifier = Simplifier(Model(lambda *_: rewrite))
    ((_, found, _),) = simplifier.outcomes([source], guard=guard, **options)
    return found


LEFT = {
    "heading": [
        "Acknowledgements",
        "Acknowledgements.",
        "How to take this medicine",
        "What you need to know before you start",
        "3. Possible side effects",
        "Frequently asked questions",
        "Taking your medicine",
        "Terms and Conditions of the Tenancy",
        "## We are moving to the new office",
        "IMPORTANT INFORMATION FOR PATIENTS",
        "Subject: Your outpatient appointment",
        "Benefits Service",
        "Flat 2, 14 Mill Lane, Leeds LS1 4AB",
        "221 Harbour St.",
    ],
    "greeting": [
        "Dear Mrs Okafor,",
        "Dear Sir or Madam:",
        "Hi all!",
        "To whom it may concern,",
        "Yours sincerely,",
        "With best wishes.",
        "Thanks, Ann",
    ],
    "English": [
        "Bien que le pont soit très ancien, il reste la route principale vers la ville.",
        "Aunque el puente es muy antiguo, sigue siendo la ruta principal hacia la ciudad.",
        "Die Brücke ist sehr alt, aber sie bleibt der wichtigste Weg in die Stadt.",
        "Il ponte è molto antico.",
        "A ponte é muito antiga e continua a ser a principal via.",
        "De brug is oud, maar het is de weg naar de stad.",
        "Most jest bardzo stary, ale nadal prowadzi do miasta.",
        "Silta on hyvin vanha, mutta se on yhä tärkein reitti.",
        "Köprü çok eski ama hâlâ kullanılıyor.",
        "Mae'r bont yn hen iawn, ond dyma'r brif ffordd i'r dref o hyd.",
        "Merci de votre visite.",
        "Мост очень старый.",
        "Этот iPhone очень старый.",
    ],
    "code": ["    return total + tax", "\tfor each item in the list:"],
    "breaks off": ["You should not stop taking your"],
}


@pytest.mark.parametrize(
    ("reason", "line"), [(reason, line) for reason, lines in LEFT.items() for line in lines]
)
def test_what_is_no_english_sentence_stays_with_its_reason(reason, line):
    found = outcome(line, "It is yours.")
    assert found.output == line.strip() and reason in found.kept


@pytest.mark.parametrize(
    "line",
    [
        "The committee subsequently abandoned the proposal",
        "the physician purchased the residence .",
        "    The tenant shall maintain the premises",
        "- Remove the cover",
        "Avoid alcohol.",
        "Store below 25°C.",
        "DO NOT EXCEED THE STATED DOSE.",
        "Dear friends are hard to find.",
        "Thank you for your correspondence regarding the tenancy.",
        "Pas-de-Calais lies en route to Aix-la-Chapelle.",
        "Its motto is je ne sais quoi.",
        "Many men die young.",
        "Cats eat fish.",
    ],
)
def test_a_sentence_is_rewritten_however_it_is_typed(line):
    assert "It is new" in outcome(line, "It is new.").output


@pytest.mark.parametrize(
    "spell",
    [str, lambda line: " ".join(tokenize(line)).lower().rstrip(". ")],
    ids=["as is", "bare"],
)
def test_almost_no_benchmark_source_is_left(shared, spell):
    lines = read_lines(shared / "mirror/facebookresearch/asset/dataset/asset.valid.orig")
    left = [each for line in lines for each in split_sentences(spell(line)) if why_not_prose(each)]
    assert len(left) <= len(lines) / 200


@pytest.mark.parametrize(
    "line",
    [
        *(f"{marker} It is old." for marker in ["4.", "(b)", "IV.", "a.", "A.", "2.1", "•", "> -"]),
        "It is old.[5] It is old.[6][7] It is old.²",
        "“It is old. It is old,” the farmer explained.",
        "The mayor said, “It is old. It is old. It is old.”[2]",
        'He added: "It is old. It is old."',
        "‘It is old. It is old’, he said.",
        "(It is old. It is old.) «It is old.»",
        "It is old:",
    ],
)
def test_the_model_reads_the_bare_sentence_and_the_rest_is_put_back(line):
    model = Model(lambda *_: "It is new.")
    assert Simplifier(model).simplify([line]) == [line.replace("old", "new")]
    assert set(model.read) == {"It is old."}


def test_an_initial_stays_with_its_name():
    found = outcome("J. Smith authored it.", "It is a book by Smith.")
    assert found.output == "It is a book by J. Smith."


@pytest.mark.parametrize(
    ("source", "rewrite", "expected"),
    [
        ("It’s termed “the hub”.", 'It\'s called "the hub ".', "It’s called “the hub”."),
        ("It is termed ‘the hub’.", 'It is called "the hub".', "It is called ‘the hub’."),
        ('It is termed "the hub".', "It is called “the hub”.", 'It is called "the hub".'),
        ("The boys’ dog perished.", "The boys' dog died.", "The boys’ dog died."),
        ("The boys' 12\" disc (old) broke.", "The disc broke.", "The disc broke."),
    ],
)
def test_quotation_marks_keep_their_style(source, rewrite, expected):
    assert outcome(source, rewrite).output == expected


@pytest.mark.parametrize(
    ("source", "rewrite", "reason"),
    [
        ("It is termed “the hub”.", "It is called “the hub.", "unbalances"),
        ("It (the hub) is shut.", "It is the hub) and shut.", "unbalances"),
        ("He called it “a disgrace.", "He said it was bad.", "unbalances"),
        ("The canal,[2] once busy, shut.", "The canal shut.", "loses '[2]'"),
        ("See [the timetable](times.html) now.", "See the timetable.", "loses '](times.html)'"),
        ('Consult <a href="g.html">the guide</a>.', "See the guide</a>.", "loses '<a href"),
    ],
)
def test_a_rewrite_that_breaks_marks_is_refused(source, rewrite, reason):
    found = outcome(source, rewrite)
    assert found.output == source and reason in found.kept


def test_micrograms_do_not_become_grams():
    found = outcome("She was administered 25 µg of it.", "She was given 25 g of it.", guard=True)
    assert "changes an amount" in found.kept


@pytest.mark.parametrize(
    ("term", "is_kept"),
    [
        ("housing  BENEFIT", True),
        ("tenant's", True),
        ("(gross)", True),
        ("benefit", False),
        ("Hous", False),
        ("warfarin", False),
    ],
)
def test_a_protected_term_must_survive(term, is_kept):
    source = "The tenant’s Housing Benefit (gross) ceased."
    found = outcome(source, "The benefit for housing stopped.", keep=[term])
    assert (found.output == source) == is_kept == (f"term '{term}'" in (found.kept or ""))


def test_a_try_that_loses_a_term_gives_way_to_the_next():
    def answer(_, controls):
        return "Stop the drug." if controls.length == 0.6 else "Stop warfarin."

    model = Model(answer, Values(length=0.6))
    simplifier = Simplifier(model, lambda _, outputs: [1.0] * len(outputs))
    assert simplifier.simplify(["Stop taking warfarin."]) == ["Stop the drug."]
    assert simplifier.simplify(["Stop taking warfarin."], keep=["Warfarin"]) == ["Stop warfarin."]


@pytest.mark.parametrize("keep", ["warfarin", [" "], [None]])
def test_wrong_terms_are_refused(keep):
    with pytest.raises(UserError, match="keep"):
        outcome("It is old.", "It is new.", keep=keep)


@given(st.lists(st.sampled_from([*"“”\"'‘’()[].,: \t\n", "It is old", "A. ", "[1]", "• ", "``"])))
def test_a_model_that_copies_changes_nothing(parts):
    text = "".join(parts)
    assert Simplifier(Model(lambda sentence, _: sentence)).simplify([text]) == [text]


@pytest.mark.parametrize("end", ["; and", ", or", ";"])
def test_an_item_of_a_list_keeps_its_joiner_and_its_small_letter(end):
    framed = frame(f"(a) retain all receipts{end}")
    assert framed.text == "retain all receipts."
    assert framed.around("Keep all receipts.") == f"(a) keep all receipts{end}"
