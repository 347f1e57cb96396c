"""Find the inputs, open archives, pick each file's format, and yield its records."""

from corpusprep.read.files import FileRecords, read_file
from corpusprep.read.inputs import InputFile, Inputs, find_files

__all__ = ["FileRecords", "InputFile", "Inputs", "find_files", "read_file"]
