import io

import openpyxl

from games.display.spreadsheets import xlsx_file


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers():
    row = ["=1+1", "{=A1}", "007", "http://example.org", "Зоя; 明", 7]
    (cells,) = openpyxl.load_workbook(io.BytesIO(xlsx_file([row]))).active
    assert [cell.value for cell in cells] == row
    assert [cell.data_type for cell in cells] == [*"sssssn"]
