"""Files that Dendrostep does not open, known by how they begin and refused by name."""

import re

from app.errors import InputError
from app.language import N_, _

TABLE = N_("This file is in {format} format. Save the table as CSV or .xlsx, and open that.")
MATRIX = N_("This file is in {format} format. Save its distances as PHYLIP or CSV, and open that.")
SEQUENCES = N_("This file holds {format} sequences. Make a distance matrix from them first.")
TREE = N_("This file holds a finished tree, in {format} format. Open the data that it came from.")
_OLD_EXCEL = N_(
    "This is an old ({format}) or password-protected Excel file. Save it as .xlsx or CSV."
)
_NEWICK = rb"(\[[^]]*]\s*)?\((\s*\(+\s*['A-Za-z]|[^;()]*[A-Za-z:(][^;]*\)[^;()]*;\s*(\(|$))"
_FORMATS = [
    (rb"\xd0\xcf\x11\xe0", ".xls", _OLD_EXCEL),
    (rb"PK\x03\x04.{26}mimetype.*opendocument", "OpenDocument (.ods)", TABLE),
    (rb"PK\x03\x04(?!.*xl/).*word/", "Word", TABLE),
    (rb"\$FL[23]", "SPSS (.sav)", TABLE),
    (rb"<stata_dta>|[\x71-\x73][\x01\x02]\x01\0", "Stata (.dta)", TABLE),
    (rb"\0{12}\xc2\xea\x81|HEADER RECORD\*", "SAS", TABLE),
    (rb"\x1f\x8b|BZh[1-9]1|\xfd7zXZ|RD[AXB][23]\n", ".gz / .rds / .RData", TABLE),
    (rb"MATLAB \d\.\d MAT|\x89HDF|\x93NUMPY", "MATLAB / HDF5 / NumPy", TABLE),
    (rb"%PDF-", "PDF", TABLE),
    (rb"(?i)<(!doctype|html|\?xml|table)", "HTML / XML", TABLE),
    (rb'\[?\s*\{\s*"', "JSON", TABLE),
    (rb"(?i)#nexus", "NEXUS", MATRIX),
    (rb"(;[^\n]*\n)*>[^\n]*\n\s*[A-Za-z*?. -]+\s*(\n(>|[^\d\n]*(\n|$))|$)", "FASTA", SEQUENCES),
    (rb"@[^\n]*\n[A-Z]+\s+\+", "FASTQ", SEQUENCES),
    (rb"CLUSTAL |# STOCKHOLM", "Clustal / Stockholm", SEQUENCES),
    (rb"\d+[ \t]+\d+\s*\n[^\n]{1,40}[A-Z?-]{10}[A-Z ?-]*\r?\n", "PHYLIP", SEQUENCES),
    (_NEWICK, "Newick", TREE),
]


def refusal(message: str, name: str) -> InputError:
    return InputError(_(message).format(format=name))


def refuse_foreign(content: bytes) -> None:
    start = content[:20_000].removeprefix(b"\xef\xbb\xbf").lstrip()
    for pattern, name, message in _FORMATS:
        if re.match(pattern, start, re.DOTALL):
            raise refusal(message, name)
