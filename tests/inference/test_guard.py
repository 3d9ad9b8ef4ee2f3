import pytest

from dress.inference.guard import objection
from dress.text.tokens import tokenize


def reason(source, output, check_meaning=True):
    return objection(tokenize(source), tokenize(output), check_meaning)


@pytest.mark.parametrize(
    ("source", "output", "named"),
    [
        ("The war cost 2 million lives.", "The war cost 2 lives.", "2"),
        ("The war cost two million lives.", "The war cost two lives.", "two"),
        ("It is a 3-million-year-old bone.", "It is a 3-year-old bone.", "3 year"),
        ("It raised $5bn.", "It raised $5.", "$ 5"),
        ("It cost £5.", "It cost $5.", "$ 5"),
        ("It was -5 degrees.", "It was 5 degrees.", "5"),
        ("It was minus five.", "It was five.", "five"),
        ("About 20% came.", "About 20 came.", "20"),
        ("It paid 3 staff 2 million.", "It paid 3 million.", "3 million"),
    ],
)
def test_a_number_must_keep_its_size_sign_and_currency(source, output, named):
    assert reason(source, output) == f"the model's version changes an amount ('{named}')"
    assert reason(source, output, check_meaning=False) is None


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("It raised $5bn in all.", "It raised 5 billion dollars."),
        ("Roughly 20 per cent came.", "About 20% came."),
        ("It ran from 10-20 May - 4 weeks late.", "It ran 4 weeks late, to 20 May."),
        ("It paid £2m to 2 firms.", "It paid two firms."),
        ("It took 5 months (-3 days).", "It took five months."),
    ],
)
def test_another_spelling_of_an_amount_passes(source, output):
    assert reason(source, output) is None


@pytest.mark.parametrize("output", ["", ".", '" ... "', "()"])
def test_marks_alone_are_no_sentence(output):
    assert reason("It was cold.", output, check_meaning=False) == "the model wrote no word"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("25 µg", "25 g"),
        ("25 mcg", "25 mg"),
        ("25mg", "25"),
        ("37°C", "37°F"),
        ("14 days", "14 weeks"),
        ("ten working days", "ten months"),
        ("5 kWh", "5 kW"),
        ("3 m²", "3 m"),
        ("9 a.m.", "9 p.m."),
    ],
)
def test_a_number_must_keep_its_unit(before, after):
    assert "changes an amount" in reason(f"Allow {before} for it.", f"Use {after} for it.")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("25 µg", "25 micrograms"),
        ("37°C", "37 degrees centigrade"),
        ("a 14-day gap", "a gap of 14 days"),
        ("5 to 10 mg", "5 mg to 10 mg"),
        ("20 mg/day", "20 mg a day"),
        ("those aged 18 years", "those aged 18"),
        ("the 3rd item", "the third item"),
    ],
)
def test_another_spelling_of_a_unit_passes(before, after):
    assert reason(f"Allow {before} for it.", f"Allow {after} for that.") is None


def test_an_added_negation_is_left_to_a_judge_but_a_dropped_one_never():
    plain, denied = tokenize("It fails to start."), tokenize("It does not start.")
    assert objection(plain, denied, True)
    assert objection(plain, denied, True, is_judged=True) is None
    assert objection(denied, plain, True, is_judged=True)


@pytest.mark.parametrize(
    ("source", "carried", "lost", "word"),
    [
        ("Ring us if it leaks.", "Ring us when it leaks.", "Ring us. It leaks.", "if"),
        ("It might rain in May.", "It may rain in May.", "It rains in May.", "might"),
        ("He allegedly lied.", "He is said to have lied.", "He lied.", "allegedly"),
        ("It is safe, she said.", "She told us it is safe.", "It is safe.", "said"),
        ("He allegedly called.", "Some say he called.", "He called.", "allegedly"),
    ],
)
def test_a_judged_rewrite_must_keep_some_sign_of_each_qualifier(source, carried, lost, word):
    assert objection(tokenize(source), tokenize(carried), True, is_judged=True) is None
    found = objection(tokenize(source), tokenize(lost), True, is_judged=True)
    assert found == f"the model's version drops a condition, hedge or report ('{word}')"


def test_a_judged_rewrite_may_not_leave_a_condition_standing_alone():
    def reason(output):
        source = tokenize("Drops must go after a month unless they are sealed.")
        return objection(source, tokenize(output), True, is_judged=True)

    assert reason("Drops must go after a month. Unless they are sealed.") == (
        "the model's version cuts a clause off as a sentence ('Unless')"
    )
    assert reason("Drops last a month. Unless they are sealed, they must then go.") is None
