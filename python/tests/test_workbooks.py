"""Workbooks that openpyxl and XlsxWriter really wrote."""

import openpyxl
import pytest
import xlsxwriter
from games import found
from linecall import connect, dominoes

WON = (None, 1, 7, [])


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_the_zero_that_xlsxwriter_stores_for_a_formula_is_no_claim(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["moves", *["4455667"] * 3])
        sheet.write_column("B1", ["winner", "=0+1", None, 0])
        sheet.write_formula("B3", "=0+1", value=1)
    reports = found(connect.audit_files(tmp_path))
    assert reports[:2] == ["bad_field", WON] and reports[2][3] != []


def test_formulas_with_no_value_merge_no_games(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["game", *["=1+0"] * 7, *["=2+0"] * 7])
        sheet.write_column("B1", ["move", *[4, 4, 5, 5, 6, 6, 7] * 2])
    assert found(connect.audit_files(tmp_path)) == ["bad_field"]


def test_hidden_sheets_and_prose_are_named_and_skipped(tmp_path, caplog):
    notes = [["The league, as of 2024-10-01"], ["Ask the club."]]
    book = workbook(path := tmp_path / "a.xlsm", Notes=notes, old=[["4?"]], games=[["4455667"]])
    book["old"].sheet_state = "hidden"
    book.save(path)
    assert found(connect.audit_files(tmp_path)) == [WON]
    assert "Notes: skipped" in caplog.text and "old: skipped" in caplog.text
    workbook(path, Notes=notes)
    assert found(connect.audit_files(path)) == ["no_records"]


def test_a_damaged_score_sheet_is_no_prose(tmp_path):
    workbook(tmp_path / "a.xlsx", hand=[["Ann: 6-6"], ["Bob: 6-1"], ["Ann: what?"], ["Bob: 1-2"]])
    [refused] = dominoes.audit_files(tmp_path)
    assert refused.error.code == "bad_tile"


def test_a_cell_merged_down_holds_for_each_row(tmp_path):
    rows = [["moves", "winner"], ["4455667", 2], ["4455667"], [], ["4455667"]]
    book = workbook(path := tmp_path / "a.xlsx", games=rows)
    book["games"].merge_cells("B2:B4")
    book.save(path)
    assert [report.ok for report in connect.audit_files(path)] == [False, False, True]


@pytest.mark.parametrize("has_borders", [False, True])
def test_the_blank_cells_of_a_drawn_board(has_borders, tmp_path):
    book = workbook(path := tmp_path / "a.xlsx", board=[])
    for cell, piece in {"D5": "O", "C6": "X", "D6": "X", "E6": "O"}.items():
        book["board"][cell] = piece
    for row in book["board"]["A1:G6"] if has_borders else []:
        for cell in row:
            cell.border = openpyxl.styles.Border(left=openpyxl.styles.Side("thin"))
    book.save(path)
    [solved] = connect.solve_files(path)
    # That is the position 4435, the mirror image of 4453, whose published score is −2.
    assert solved.score == -2 if has_borders else solved.error.code == "ambiguous"


def test_a_remark_far_to_the_right(tmp_path):
    book = workbook(path := tmp_path / "a.xlsx", games=[["moves", "winner"], *[["4455667", 1]] * 9])
    book["games"]["XFD1"] = "remark"
    book.save(path)
    assert found(connect.audit_files(path)) == [WON] * 9
