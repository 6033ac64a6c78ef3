"""How much input is accepted. docs/performance.md lists these; past them comes a quick refusal."""

OBJECTS = 1_000_000
MATRIX_OBJECTS = 5_000  # methods that need the distance of every pair
FEATURES = 1_000
CELLS = 25_100_000  # in one table: a full matrix of MATRIX_OBJECTS with its labels
DIGITS = 40  # significant digits in a number
EXPONENT = 30  # a number other than 0 lies between 10^-30 and 10^30
NESTING = 20  # brackets within brackets
FILE_BYTES = 256 * 2**20  # a data file, or what a workbook or an archive unpacks to
