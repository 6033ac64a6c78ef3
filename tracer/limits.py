"""How much input is accepted. docs/performance.md lists these; past them comes a quick refusal."""

OBJECTS = 1_000_000
MATRIX_OBJECTS = 5_000  # methods that need the distance of every pair
CENTER_DISTANCES = 1_000_000_000  # classes × objects, which each round of K-means or ISODATA measures
FEATURES = 1_000
CELLS = 25_100_000  # in one table: a full matrix of MATRIX_OBJECTS with its labels
DIGITS = 40  # significant digits in a number
EXPONENT = 30  # a number other than 0 lies between 10^-30 and 10^30
NESTING = 20  # brackets within brackets
FILE_BYTES = 256 * 2**20  # a data file, or what a workbook or an archive unpacks to
NUMBER_LENGTH = 200  # characters in one written number
ROOTS = 8  # root signs in one written number; a product of sums doubles its terms with each
SPARE_CELLS = 1_000_000  # how far the cells that a file spans may outnumber its bytes
PACKING = 200  # how many times its own size a large workbook may unpack to
SETTINGS_BYTES = 32 * 2**20  # a TOML or JSON file
SUBMISSION_BYTES = 10 * 2**20
SUBMISSIONS = 20_000  # files in one batch
JSON_CELLS = 20_000_000  # in all the tables of a trace written as JSON
PAGE_CELLS = 300_000  # in all the tables of a document
CHECKED_OBJECTS = 200  # in a problem that is set as a worksheet or checked
DRAWN_OBJECTS = 60  # in an exam's random question
VARIANTS = 5_000
