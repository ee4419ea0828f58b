from tests.fuzz import failures


def test_damaged_files_give_a_result_or_a_plain_message(tmp_path):
    assert list(failures(300, 0, tmp_path)) == []
