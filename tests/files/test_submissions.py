import pytest

from tracer import limits
from tracer.errors import TracerError
from tracer.files.submissions import collect


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ann Lee_42_assignsubmission_file/hw.xlsx", ("hw.xlsx", "Ann Lee", "42", "participant", False)),
        ("Ли Анна_42_assignsubmission_file_/hw.xlsx", ("hw.xlsx", "Ли Анна", "42", "participant", False)),
        ("Ann Lee_42_assignsubmission_file_hw_1.xlsx", ("hw_1.xlsx", "Ann Lee", "42", "participant", False)),
        ("leeann_7_9001_hw_1.xlsx", ("hw_1.xlsx", "leeann", "7", "user", False)),
        ("leeann_LATE_7_9001_hw.xlsx", ("hw.xlsx", "leeann", "7", "user", True)),
        ("ivanov_1_2_final.xlsx", ("ivanov_1_2_final.xlsx", None, None, None, False)),
    ],
)
def test_lms_names_in_a_zip_and_in_a_folder(saved, zipped, tmp_path, name, expected):
    saved(b"paper", f"class/{name}")
    uploads = collect([saved(zipped({name: b"paper"}), "all.zip"), tmp_path / "class"])
    assert [(u.filename, u.student, u.lms_id, u.id_kind, u.late) for u in uploads] == [expected] * 2
    assert [(u.origin, u.read()) for u in uploads] == [(f"all.zip/{name}", b"paper"), (name, b"paper")]


def test_clutter_is_skipped_and_a_students_zip_is_opened(saved, zipped):
    members = dict.fromkeys(["__MACOSX/._a.xlsx", ".DS_Store", "a/~$a.xlsx", "a/"], b"")
    members["Ann_1_assignsubmission_file/hw.zip"] = zipped({"hw.md": b"paper"})
    (upload,) = collect([saved(zipped(members), "all.zip")])
    assert (upload.student, upload.filename, upload.read()) == ("Ann", "hw.md", b"paper")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иванов Пётр.md", "cp866"), ("张伟的作业.md", "gbk"), ("Ли.md", "utf-8")]
)
def test_names_in_a_windows_code_page(saved, zipped, name, encoding):
    raw = name.encode(encoding)
    data = zipped({"x" * len(raw): b""}).replace(b"x" * len(raw), raw)
    assert collect([saved(data, "a.zip")])[0].filename == name


def test_a_bad_file_fails_only_when_it_is_read(saved, zipped, tmp_path):
    locked = bytearray(zipped({"a.md": b"paper"}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    paths = [
        saved(zipped({"huge.md": bytes(limits.SUBMISSION_BYTES + 1)}), "huge.zip"),
        saved(bytes(locked), "locked.zip"),
        saved(b"PK\x03\x04", "cut.zip"),
        tmp_path / "absent.md",
        saved(b"paper", "good.md"),
    ]
    *bad, good = collect(paths)
    for upload, cause in zip(bad, ["too large", "encrypted", "corrupt", "cannot be read"], strict=True):
        with pytest.raises(TracerError, match=cause):
            upload.read()
    assert good.read() == b"paper"
