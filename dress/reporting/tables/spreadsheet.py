"""A table as CSV: one header, one value a cell, and on each row what the headings and notes say."""

import csv
import io

from dress.reporting.tables.model import Block, Cell, Table
from dress.text.tabular import csv_cell


def render(table: Table, scenario: str) -> str:
    records = [_record(table, block, row) for block in table.blocks for row in block.rows]
    titles = [
        column.full_title + suffix
        for column in table.columns
        for suffix in ("", " sd", " significance")
    ]
    facts = [name for block in table.blocks for name in block.facts]
    filled = {name for record in records for name, value in record.items() if value}
    filled |= {column.full_title for column in table.columns}
    header = [name for name in dict.fromkeys(["Dataset", *titles, *facts]) if name in filled]

    content = io.StringIO()
    writer = csv.writer(content, lineterminator="\n")
    writer.writerow([*map(csv_cell, header), "Scenario"])
    for record in records:
        writer.writerow([*(record.get(name, "") for name in header), csv_cell(scenario)])
    return content.getvalue()


def _record(table: Table, block: Block, row: list[Cell]) -> dict[str, str]:
    record = {name: csv_cell(fact) for name, fact in block.facts.items()}
    for column, cell in zip(table.columns, row, strict=True):
        is_number = cell.value is not None
        record[column.full_title] = cell.text.replace(",", "") if is_number else csv_cell(cell.text)
        record[f"{column.full_title} sd"] = cell.deviation
        record[f"{column.full_title} significance"] = cell.stars
    return record
