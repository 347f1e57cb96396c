import json


def test_effort_is_computed_from_files(run, tmp_path):
    files = {
        "mt.txt": "A cloud was observed.\nIt is big.\n\n\nSnow ends.\n",
        "one.txt": "A cloud was sighted.\nIt is very big.\n\n\nThe snow ends tonight.\n\n",
        "two.txt": "A cloud was sighted.\r\nIt is large.\r\n\r\n\r\nSnow ends.",
        "short.txt": "A cloud.",
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    effort = json.loads(run("evaluate", "mt.txt", "one.txt", "--second-reviser", "two.txt", "--json").stdout)
    assert [(own["bulletins"], own["changes"], own["changes_per_bulletin"]) for own in effort["revisers"]] == [
        (2, 4, 2),
        (2, 2, 1),
    ]
    assert [(both["agreed"], round(both["percent"])) for both in effort["agreements"]] == [(1, 33)]
    assert run("evaluate", "mt.txt", "one.txt", "--effort").stdout.split()[-3:] == ["2", "4", "2.0"]
    assert "short.txt has 1 lines, and mt.txt has 5" in run("evaluate", "mt.txt", "short.txt", "--effort").stderr
