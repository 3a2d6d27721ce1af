"""A download is read within limits, and each of its files is given to the right student. No code is run here."""

from zipfile import ZIP_BZIP2

import pytest

from minesweeper_widget import MinesweeperError
from minesweeper_widget.floodfill.marking import downloads
from minesweeper_widget.floodfill.marking.downloads import read_download
from minesweeper_widget.floodfill.marking.names import names_of, pages_of
from minesweeper_widget.floodfill.marking.students import hand_ins_in
from tests.floodfill.samples.downloads import write, write_zip, zipped


@pytest.fixture
def read(tmp_path):
    """Gives the nodes of some files, as a folder or as a zip."""
    (tmp_path / "scratch").mkdir()
    return lambda files, make=write_zip: read_download(make(tmp_path / "class", files), tmp_path / "scratch")


def empty(names):
    return dict.fromkeys(names.split(), "")


def files_in(top):
    return [file for node in top for file in node.files()]


def faults(top):
    return {str(file.path): file.fault for file in files_in(top)}


def students(top, is_zipped=False):
    found = (each for each in hand_ins_in(top, is_zipped) if not each.may_be_the_teachers)
    return [(each.student, " ".join(sorted(str(file.path) for file in each.files))) for each in found]


@pytest.mark.parametrize("make", [write, write_zip])
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("al.py al.pdf bo.lee/a.py cy/ README.md", [("al", "al.pdf al.py"), ("bo.lee", "bo.lee/a.py"), ("cy", "")]),
        ("al/lab.py al/report.pdf", [("al", "al/lab.py al/report.pdf")]),
        ("al/src/a.py al/docs/a.pdf", [("al", "al/docs/a.pdf al/src/a.py")]),
        ("al/v1/a.py al/v2/a.py bo/.git/HEAD", [("al", "al/v1/a.py al/v2/a.py"), ("bo", "")]),
        ("lab3/lab3-al/a.py lab3/lab3-bo/a.pdf", [("lab3-al", "lab3-al/a.py"), ("lab3-bo", "lab3-bo/a.pdf")]),
        ("x/y/al.py x/y/bo.pdf x/y/cy.py __MACOSX/x/._y", [("al", "al.py"), ("bo", "bo.pdf"), ("cy", "cy.py")]),
        ("am/al/a.py am/bo/a.pdf pm/cy/a.py", [("am", "al/a.py"), ("am", "bo/a.pdf"), ("pm", "pm/cy/a.py")]),
        ("al/a.py al/pyvenv.cfg al/bin/b.py al/v/site-packages/c.py", [("al", "al/a.py")]),
        ("al/a.py al/env/conda-meta/history al/env/lib/os.py bo/", [("al", "al/a.py"), ("bo", "")]),
        (
            "leeal_LATE_11_501_lab-1.py leeal_LATE_11_502_utils-2.py o_12_link.html anon_Xk3f9_7_a_1_2_b.py",
            [("anon_Xk3f9", "a_1_2_b.py"), ("leeal_11", "lab.py utils.py"), ("o_12", "link.html")],
        ),
        (
            "am/al_1_5_a.py am/bo_2_6_a.py pm/al_3_7_a.py pm/al_4_8_a.py",
            [(who, "a.py") for who in ["al_1", "bo_2", "al_3", "al_4"]],
        ),
        ("lab_1_2_al.py lab_1_2_bo.py", [("lab_1_2_al", "lab_1_2_al.py"), ("lab_1_2_bo", "lab_1_2_bo.py")]),
        ("hw_3_11_al.py hw_3_12_bo.pdf", [("hw_3_11_al", "hw_3_11_al.py"), ("hw_3_12_bo", "hw_3_12_bo.pdf")]),
        ("al/a.py al/x_1_2_a.png al/y_3_4_b.png bo/", [("al", "al/a.py al/x_1_2_a.png al/y_3_4_b.png"), ("bo", "")]),
        ("src/a.pdf test/a.pdf lab3/a.pdf", [(name, f"{name}/a.pdf") for name in ("lab3", "src", "test")]),
        ("section1/al.py section1/bo.pdf cy/", [("cy", ""), ("section1", "al.py"), ("section1", "bo.pdf")]),
        ("am/x/al/a.py am/x/bo/a.pdf cy/", [("am", "al/a.py"), ("am", "bo/a.pdf"), ("cy", "")]),
        ("Al_7_assignsubmission_file_a.py Al_7_assignsubmission_file_b.py", [("Al_7", "a.py b.py")]),
    ],
)
def test_each_file_goes_to_its_student(read, make, names, expected):
    assert students(read(empty(names), make), is_zipped=make is write_zip) == expected


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            [f"Lab 3_al_attempt_2026-10-01-12-30-05{end}" for end in (".txt", "_a.py", "_b_c.py")],
            [("Lab 3_al", "a.py b_c.py receipt.txt")],
        ),
        (
            ["index.html", *(f"10-77 - Al Lee-Ng - Oct 1, 2026 1230 PM - {name}" for name in ("a.py", "b - c.py"))],
            [("10-77 - Al Lee-Ng", "a.py b - c.py")],
        ),
        (
            ["x/submission_metadata.yml", "x/submission_201/a.py", "x/submission_202/a.pdf"],
            [("submission_201", "submission_201/a.py"), ("submission_202", "submission_202/a.pdf")],
        ),
        (
            ["cs1_2026_11_al.py", "cs1_2026_12_bo.pdf"],
            [("cs1_2026_11_al", "cs1_2026_11_al.py"), ("cs1_2026_12_bo", "cs1_2026_12_bo.pdf")],
        ),
    ],
    ids=["Blackboard", "Brightspace", "Gradescope", "a teacher's rule"],
)
def test_other_downloads_than_those_of_canvas_and_moodle(read, names, expected):
    assert students(read(dict.fromkeys(names, "")), is_zipped=True) == expected


def test_a_zip_of_one_folder_is_read_as_that_folder(read):
    assert students(read(empty("lab/al.py lab/bo.pdf")), is_zipped=True) == [("al", "al.py"), ("bo", "bo.pdf")]


def test_a_students_zip_and_their_folder_of_the_same_name_are_not_mixed(read):
    top = read({"al/utils.py": "", "al.zip": zipped(empty("a.py utils.py")), "bo.py": ""})
    assert students(top)[0] == ("al", "al.zip/a.py al.zip/utils.py al/utils.py")


def test_a_package_that_a_student_imports_is_no_class(read):
    top = read({"al.py": "import kit", **empty("kit/__init__.py kit/a.py kit/b.py kit/c.py")})
    assert students(top) == [("al", "al.py")]


def test_earlier_marks_are_no_student_and_hide_none(read):
    top = read(empty("al/a.py al/.written-by-mark.json x/.written-by-mark.json x/marks.csv x/pages/al.html"), write)
    assert students(top) == [("al", "al/a.py")]


def test_moodles_two_folders_are_one_student(read):
    top = read(empty("Al_7_assignsubmission_file_/a.py Al_7_assignsubmission_onlinetext_/onlinetext.html"))
    assert [student for student, _ in students(top)] == ["Al_7_assignsubmission_file_"]


def test_the_latest_of_a_students_files_on_canvas_gets_the_name(read):
    (hand_in,) = hand_ins_in(read({"al_1_99_utils.py": "old", "al_1_100_utils-1.py": "new"}), True)
    assert {str(file.path): file.node.source.read_text() for file in hand_in.files} == {
        "utils.py": "new",
        "1-utils.py": "old",
    }


def test_no_name_leads_out_of_the_scratch_folder(read, tmp_path):
    names = "../up.py", f"{tmp_path}/root.py", "al\\..\\..\\back.py", "al_1_2_../a.py", "al_1_3_...zip"
    top = read(dict.fromkeys(names, zipped({"../a.py": ""})))
    assert {file.parent.name for file in tmp_path.rglob("*") if file.is_file()} == {"class", "scratch"}
    paths = [file.path for each in hand_ins_in(top, True) for file in each.files]
    assert len(paths) == len(names)
    assert not any(path.is_absolute() or ".." in path.parts for path in paths)


@pytest.mark.parametrize("written", ["Zoë".encode(), "Zoe\u0308".encode(), "Zoë".encode("cp437")])
def test_a_name_is_read_as_macos_and_windows_write_it(read, written):
    stand_in = "Z" * len(written)
    inner = zipped({f"{stand_in}\\a.py": ""}).replace(stand_in.encode(), written)
    assert faults(read({"al.zip": inner})) == {"al.zip/Zoë/a.py": ""}


@pytest.mark.parametrize("make", [write, write_zip])
@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        (b"PK\3\4 cut short", "cannot be opened as a zip"),
        (zipped({"a.py": "#" * 4000, "b.py": "#" * 4000}), "the limit for a student's zip"),
        (zipped({f"{number}.py": "" for number in range(11)}), "the limit for a student's zip"),
        (zipped({"a.py": "#" * 6000}), "the limit for a file"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "the limit is 3 zips"),
        (zipped({"a/" * 2000 + "a.py": ""}), "is too"),
        (zipped({"a/" * 40 + "a.py": ""}), "the limit is 30 folders"),
        (zipped({"a.py": "right"}, method=0).replace(b"right", b"wrong"), "is damaged"),
        (zipped({"a.py": ""}, ZIP_BZIP2), "another method"),
        (zipped({"a.py": ""}).replace(b"\x14\0\0\0\x08", b"\x14\0\1\0\x08"), "needs a password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_costs_only_its_student(read, monkeypatch, make, bad, fault):
    monkeypatch.setattr(downloads, "MAX_FILE_BYTES", 5000)
    monkeypatch.setattr(downloads, "STUDENT_LIMITS", (7000, 10))
    first, second = faults(read({"al.zip": bad, "bo.zip": zipped({"a.py": ""})}, make)).values()
    assert (fault in first, second) == (True, "")


def test_a_virtual_environment_does_not_count_against_a_zip(read, monkeypatch):
    monkeypatch.setattr(downloads, "STUDENT_LIMITS", (100, 5))
    library = {f"env/lib/{number}.py": "#" * 100 for number in range(9)}
    assert faults(read({"al.zip": zipped({"a.py": "", "env/pyvenv.cfg": "", **library})})) == {"al.zip/a.py": ""}


@pytest.mark.parametrize("files", [empty("a.py b.py c.py"), {"a.py": "#" * 101}])
def test_a_download_past_the_limits_is_refused_before_any_of_it_is_unpacked(read, monkeypatch, tmp_path, files):
    monkeypatch.setattr(downloads, "CLASS_LIMITS", (100, 2))
    with pytest.raises(MinesweeperError, match="the limit for a class"):
        read(files)
    assert not any((tmp_path / "scratch").iterdir())


def test_only_the_teachers_links_may_lead_elsewhere(tmp_path):
    folder = write(tmp_path / "class", empty("al/src/a.py bo/ ../cy/a.py"))
    for link, target in {"al/b.py": "src/a.py", "bo/a.py": "../al/src/a.py", "bo/loop": ".", "cy": "../cy"}.items():
        (folder / link).symlink_to(target)
    found = faults(read_download(folder, tmp_path))
    assert [name for name, fault in found.items() if fault] == ["bo/a.py", "bo/loop"]
    assert "cy/a.py" in found


def test_no_two_files_share_a_name_or_a_page(read):
    top = read({**empty("a.py a.ipynb a.py.py A.py b/c.py ./b/c.py d?.py d*.py"), "b.zip": zipped({"c.py": ""})})
    names = list(names_of(files_in(top)).values())
    assert names == ["A", "a.ipynb", "a.py", "a.py.py", "b/c.py", "b/c.py (2)", "b.zip/c.py", "d*", "d?"]
    pages = pages_of(["A", "a", "d*", "d?", "a.html/b", "é" * 300]).values()
    assert [*pages] == [f"pages/{stem}.html" for stem in ("A", "a (2)", "d_", "d_ (2)", "a_html/b", "é" * 100)]
