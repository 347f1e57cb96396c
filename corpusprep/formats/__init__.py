"""One module for each file format. A reader takes a `Source` and yields the records of `records.py`."""
