import pytest

from dress.text.sentences import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "a. Remove the cover.",
        "2.1. Remove the cover.|2.2. Lift the tray.",
        "IV. The tenant shall maintain the premises.|(b) the landlord pays.",
        "1) Tea and milk|2) Bread",
        "1. Turn to page 2.|Then read it.",
        "The parcel was delivered to Apt. 12 on the third floor.",
        "The limit follows from Eq. 4 and is shown in Sec. 2 of the report.",
        "The tour covers several cities, incl. Leeds and York.",
        "Norland Steel Corp. (The Seller) delivers the goods.",
        "The study was led by Clara I. Moreno in 2004.",
        "The award went to Helen I. Baxter for her research on bees.",
        "So did I.|He left.",
        "The canal opened in 1821.[3]|It carried coal to the coast.",
        "It fell.[5][6]|It rose.[citation needed]|It shut.²|It sank. [7]|It burned.12|It ended.",
        "Tickets are sold at 10 Elm St.|The office opens at nine.",
        "They met in St. Andrews.|Ask Dr. No about it.",
        "Oranges are rich in vitamin C.|Doctors recommend them in winter.",
        "It began in World War I.|Germany lost.",
        "“The harvest was poor.|Prices will rise,” the farmer said.",
        "“Why?” Tom asked.|“Go!”|Ann left.",
        "She wrote to me.|Tom was ill.|Ann said no.|Bob came.",
        "He moved to Rome.|20 people followed.",
        "It cost 5 lb. of salt, etc. and more.",
        "A lone \ud800 is no trouble.|It stays.",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert split_sentences(marked.replace("|", " ")) == marked.split("|")


@pytest.mark.parametrize("piece", ["“Go. ", "(A b. ", "[1] ", "1. ", "it's 'a ", "• "])
def test_a_long_line_of_marks_is_no_trouble(piece):
    line = piece * 10_000
    assert " ".join(split_sentences(line)) == line.strip()
