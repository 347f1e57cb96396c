from corpusprep.mt.ape.record import TrackRecord, changes
from corpusprep.mt.neural.knowledge import Entry

MT, EDIT = "Ouvrez la glissade suivante.", "Ouvrez la diapo suivante."
CORRECTED = Entry(("Open the next slide now.", "Ouvrez la glissade suivante ici."), "Ouvrez la diapo suivante ici.")
ACCEPTED = CORRECTED._replace(target=CORRECTED.inputs[1])


def test_at_first_only_a_correction_that_was_made_before_is_repeated():
    verdicts = [TrackRecord().approves(changes(MT, EDIT, similar)) for similar in ([], [ACCEPTED], [CORRECTED])]
    assert verdicts == [False, False, True]


def test_the_record_follows_the_engine():
    record, bold, repeated = TrackRecord(), changes(MT, EDIT, []), changes(MT, EDIT, [CORRECTED])
    for _ in range(20):
        record.add(bold, EDIT)
    assert record.approves(bold)
    for _ in range(30):
        record.add(bold, MT)
        record.add(repeated, MT)
    assert not record.approves(bold)
    assert not record.approves(repeated)


def test_saying_something_twice_is_no_gain():
    assert not TrackRecord().approves(changes(EDIT, f"{EDIT} {EDIT}", [CORRECTED]))
