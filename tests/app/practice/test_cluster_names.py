from app.practice.cluster_names import ClusterNames
from app.practice.student_matrix import StudentMatrix


def pair(labels, text):
    work = StudentMatrix(len(labels))
    return ClusterNames(labels, work).pair(text, work)


def test_two_numbers_part_at_the_gap():
    assert pair([str(number) for number in range(1, 25)], "12 3") == (11, 2)


def test_a_name_on_screen_outranks_a_letter_of_the_printed_sheet():
    labels = ["C minor triad inverted", "A major triad inverted", "B flat triad inverted"]
    assert pair(labels, "A B") == (1, 2)
    assert ClusterNames(labels).named("A") == {0}
