"""Small texts and files that many tests use."""

import io
import tarfile
import zipfile

PAIRS = [
    ("The road is closed tonight.", "La route est fermée ce soir."),
    ("Take shelter if hail begins.", "Abritez-vous s'il commence à grêler."),
    ("The river is rising quickly.", "La rivière monte rapidement."),
]
EN, FR = ([pair[side] for pair in PAIRS] for side in (0, 1))

SNOW = ("SNOW WILL GIVE 15 CM TONIGHT.", "LA NEIGE DONNERA 15 CM CETTE NUIT.")
WIND = ("WINDS WILL GUST TO 90 KM/H.", "LES VENTS SOUFFLERONT EN RAFALES A 90 KM/H.")


def warning(text, number=11, time="221130", end="\n\nEND/CWTO\n", date="22 NOVEMBER 2011"):
    return f"WWCN{number} CWTO {time}\nISSUED AT 6:30 AM EST {date}.\n-----\n==DISCUSSION==\n{text}{end}"


def twins(pair, **options):
    return warning(pair[0], **options) + warning(pair[1], 71, **options)


def day_of_warnings(day, count=3):
    """The bulletins of one day in November, each with a text of its own."""
    return "".join(twins(amounts(day, n), time=f"{day:02}12{n:02}", date=f"{day} NOVEMBER 2011") for n in range(count))


def amounts(snow, wind):
    return tuple(
        f"{first.replace('15', str(snow))} {second.replace('90', str(50 + wind))}"
        for first, second in zip(SNOW, WIND, strict=True)
    )


def mtcn(text, time="201111221130", end="END/CWWG"):
    fields = f"HEADER=WW\nAREA=75\nCOVERAGE=75\nOFFICE=CWWG\nOMNI_ISSUETIME={time}"
    return f"MTCN01 CWWG {time[6:]}\n{fields}\n\n>>1>>\n{text}\n\n{end}\n"


def line_files(pairs, name="c", languages=("en", "fr")):
    return {f"{name}.{lang}": "".join(pair[side] + "\n" for pair in pairs) for side, lang in enumerate(languages)}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, mode="w"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()
