"""A Word document with the usual formatting, made by a library that the product does not use."""

import docx


def write_letter(path):
    letter = docx.Document()
    letter.add_heading("You may purchase a permit.", 1)
    paragraph = letter.add_paragraph("You may pur")
    paragraph.add_run("chase a ")
    paragraph.add_run("parking permit").bold = True
    paragraph.add_run(" for additional cars & vans. You must ")
    paragraph.add_run("purchase").italic = True
    paragraph.add_run(" it today.")
    letter.add_paragraph("Ask us regarding the fees.", "List Bullet")
    letter.add_table(1, 2, "Table Grid").cell(0, 1).text = "We charge for additional cars."
    letter.save(path)


def runs(path):
    """Each paragraph's style, text, and what is bold or italic in it."""
    letter = docx.Document(path)
    return [
        (each.style.name, each.text, [run.text for run in each.runs if run.bold or run.italic])
        for each in [*letter.paragraphs, *letter.tables[0].cell(0, 1).paragraphs]
    ]
