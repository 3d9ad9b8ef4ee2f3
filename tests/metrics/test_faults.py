import pytest
from hypothesis import given
from hypothesis import strategies as st

from dress.metrics.faults import fault_rates, find_faults
from dress.text.tokens import tokenize


def faults(source, output):
    return find_faults(tokenize(source), tokenize(output))


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        ("She moved to Leeds.", "She moved to London.", {"name": "London"}),
        ("Jones won the race.", "Smith won the race.", {"name": "Smith"}),
        ("He lives in Zürich.", "He lives in Zurich.", {"name": "Zurich"}),
        ("It opened in May.", "It opened in June.", {"name": "June"}),
        ("Ann Lee sang (twice).", "Ann Lee sang (Paris).", {"name": "Paris"}),
        ("It opened in 1890.", "It opened in 1980.", {"number": "1980"}),
        ("It is 3.5 km long.", "It is 35 km long.", {"number": "35"}),
        ("It is 3.5 km long.", "It is 5 km long.", {"number": "5"}),
        ("It is 0.5 km long.", "It is 5 km long.", {"number": "5"}),
        ("She had two sons.", "She had three sons.", {"number": "three"}),
        ("It cost 4 million.", "It cost 4 billion.", {"number": "billion", "amount": "4 billion"}),
        ("The drug is not safe.", "The drug is safe.", {"negation": "not"}),
        ("The drug is safe.", "The drug isn’t safe.", {"negation": "n't"}),
        ("He never ate and did not sleep.", "He never ate and slept.", {"negation": "not"}),
        ("It is a big house.", "It is a big big house.", {"loop": "big"}),
        ("It is large and big.", "It is big and big.", {"loop": "big"}),
        ("It is a town.", "It is a town. It is a town.", {"loop": "it is a town ."}),
        ("It is near.", "It is a town, it is a hill, it is a lake.", {"loop": "it is a"}),
        ("Smith (born 1950) is a cook.", "Jones (born 1950) is a cook.", {"name": "Jones"}),
        ("Tchaikovsky often wrote.", "Tchaikov often wrote.", {"name": "Tchaikov"}),
        ("He left.", "Tom Reed left.", {"name": "Tom"}),
        ("Five people died.", "One person died.", {"number": "one"}),
        ("She came third.", "She came first.", {"number": "first"}),
        ("Hundreds died.", "Millions died.", {"number": "millions"}),
        ("There are no 5 star hotels.", "There are 5 star hotels.", {"negation": "no"}),
        (
            "He was a good man.",
            "He was a good man. He was a good man.",
            {"loop": "he was a good man ."},
        ),
        ("It did not rain.", "It rained in Oslo.", {"name": "Oslo", "negation": "not"}),
    ],
)
def test_faults_are_found_and_named(source, output, expected):
    assert faults(source, output) == expected


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("Approximately 1,000 came, and left.", "About 1000 came. They left."),
        ("Physicians recommend rest.", "Doctors say to rest."),
        ("Subsequently he resigned.", "Later, he quit."),
        ("The Anglo-Saxons' king (Alfred) ruled.", "Alfred was the Anglo-Saxon king."),
        ("She had 2 sons in her 3rd marriage.", "She had two sons in her third marriage."),
        ("It is among the largest.", "It is one of the largest."),
        ("It was built in 1890–95.", "It was built from 1890 to 95."),
        ("He doesn't know.", "He does not know."),
        ("They cannot come.", "They can't come."),
        ("He was unable to walk.", "He was not able to walk."),
        ("It is not only big but also old.", "It is big and old."),
        ("Neither cats nor dogs came.", "No cats or dogs came."),
        ("It reached No. 4 there.", "It reached number 4."),
        ("Bora Bora is very, very far.", "Bora Bora is very, very far away."),
        ("The Blue Line is old and runs east.", "The Blue Line is old. The Blue Line runs east."),
        ("He met Ann, who sang.", "He met Ann. Ann sang."),
        ("It grew steadily.", "It grew more and more."),
        ("He lives in Paris, which is big.", "He lives in Paris, and Paris is big."),
        ("It is illegal, and he disliked it.", "It is not legal, and he didn't like it."),
        ("Twenty-five came.", "25 came."),
        ("Both sons left.", "The two sons left."),
        ("It cost $5m.", "It cost $5 million."),
        ("It ran 1914-18.", "It ran from 1914 to 1918."),
        ("Precipitation is frequent.", "Rain is common."),
        ("Anything.", ""),
    ],
)
def test_sound_rewrites_pass(source, output):
    assert faults(source, output) == {}


@given(
    st.text()
    | st.lists(st.sampled_from(["Al", "al", "not", "no", "1", ".", ",", "and", "(", "two"])).map(
        " ".join
    )
)
def test_a_copy_has_no_fault(text):
    assert faults(text, text) == {}


def test_rates_count_an_output_once_for_any():
    rates = fault_rates(["It did not rain.", "Yes."], ["It rained in Oslo.", "Yes."])
    kinds = {"name": 0.5, "number": 0, "amount": 0, "negation": 0.5, "loop": 0, "any": 0.5}
    assert rates == {f"fault_{kind}": rate for kind, rate in kinds.items()}
