"""Documents like those that the narratives write, and the awkward ones of real courses."""

from tracer.documents.blocks import Bullets, Cell, Document, Equations, Figure, Paragraph, Section, Strong, Table
from tracer.documents.scenes import Dendrogram, Dot, Join, Line, Plot
from tracer.maths.formula import Matrix, Row, Symbol, formula, joined

CONTROLS = {key: key for key in ("step", "read", "previous", "next", "print")} | {"continued": "(continued)"}
NAMES = (
    *("a_1", "R&D", "50%", "#2", "a|b", "<b>", "$x$", r"\input{x}", "]]>", "=1+1", "[1,2]", "*x*", "a--b", '"q"'),
    *("it's", "`c`", "~x^2", "@x", "//c", "http://a.b/c_d", "{#1}", r"\(x\)", "<<x>>", "1. one", "- dash", "!`"),
)
WORDS = {
    "en": ("The maximin algorithm", "Round", "Distances", "object", "The farthest object becomes a prototype, as "),
    "ru": ("Алгоритм максимина", "Итерация", "Таблица расстояний", "объект", "Самый удалённый объект — экземпляр: "),
    "zh": ("最大最小距离算法", "迭代", "距离表", "样本", "距离最远的样本成为新的“聚类中心”，因为"),
}
POINTS = ((3, 6), (2, 5), (4, 7), (9, 2), (8, 1), (8, 7))
TREE = Dendrogram(("a", "b", "c"), (Join(0, 1, 2, "2"), Join(0, 2, 5, "5")), cut=3, cut_label="T")


def number(value):
    digits = Symbol("number", str(value).lstrip("-"))
    return Row((Symbol("operator", "−"), digits)) if str(value).startswith("-") else digits


def maths(source, **values):
    return formula(source, **{key: number(v) if isinstance(v, int | str) else v for key, v in values.items()})


def table(caption, header, rows, **options):
    def cell(value):
        return value if isinstance(value, Cell) else Cell((number(value) if isinstance(value, int) else value,))

    head = tuple((each,) for each in header)
    return Table((caption,), head, tuple(tuple(map(cell, row)) for row in rows), **options)


def document(*blocks, language="en", title="Title"):
    return Document(title, blocks, language, controls=CONTROLS)


def plot(labels="123456"):
    dots = (Dot(at, label, 1 + (at[0] > 5), "object") for at, label in zip(POINTS, labels, strict=False))
    return Plot(("x", "y"), tuple(dots), (Line((POINTS[0], POINTS[3]), "deciding", label="10"),))


def solution(language="en"):
    title, step, distances, noun, reason = WORDS[language]
    decimal = "2,33" if language == "ru" else "2.33"
    objects = [maths("Y_#i", i=i) for i in range(1, 7)]
    deciding = Cell((number(10),), "deciding")
    blocks = (
        Paragraph((reason, maths(r"6 > T = \frac{7}{3} ≈ #x", x=decimal), ". ", reason * 2, maths(r"\bar{D}_j′"))),
        Equations(
            (
                maths(r"d(N_1, Y_4) = \abs{3 - 9} + \abs{-6 - 2} = 10"),
                maths(r"T = \frac{1}{2} · \frac{10 + 6}{3} = \sqrt{(\frac{7}{3})^2 + 2^2} ≈ #x", x=decimal),
            )
        ),
        table("Pm", [noun, *objects], [["Pm", -1, 0, 0, -2, 0, 0]]),
        table(
            distances, ["", *objects], [[maths("N_1"), "", 2, maths(r"2\sqrt{5}"), deciding, maths(r"\frac{7}{3}"), 6]]
        ),
        table(
            "dmin", ["d", noun, "j"], [[Cell((maths(r"\sqrt{13}"),), "deciding"), 6, 1], [2, 2, 1], [2, 3, 1]], stubs=0
        ),
        Figure(plot(), (distances,)),
    )
    matrix = Matrix(((maths(r"\frac{1}{3}"), number(-2)), (number(decimal), number(4))))
    notation = (
        maths(r"J_e = ∑_{j=1}^k ∑_{X ∈ S_j} \norm{X - M_j}^2, \op{min}_j d_j ≤ ε, Σ^{-1} = #m", m=matrix),
        maths(r"g(X) = -\frac{1}{2}(X - M)^⊤ Σ^{-1} (X - M) - \op{ln} \op{det} Σ ± σ × θ_N ⇒ \set{1, …, 5} ∪ ∅ ≠ ∞"),
    )
    signs = [Symbol("operator", sign) for sign in "+−·×/=≈≠<>≤≥,;:±∑∈∪∅→⇒…′⊤∞%"]
    every_sign = Row(tuple(maths("x #sign y^{2 #sign z}", sign=sign) for sign in signs))
    marked = [Cell((number(5),), style) for style in ("plain", "deciding", "wrong", "follows", "review")]
    closing = (
        Bullets(((reason, notation[0]), (Strong(noun), " ", maths("5 % : a → b / c")))),
        Equations((*notation, every_sign)),
        table(distances, list("abcde"), [marked], stubs=0),
        table(distances, [noun, "1", "2"], [[row, Cell((), "input"), Cell((), "input")] for row in (1, 2)]),
        Figure(TREE, (distances,)),
        Paragraph((reason,), "note"),
        Paragraph((Strong(title), " ", maths(r"S_1 = \set{1, 2, 3}")), "answer"),
    )
    rounds = tuple(Section((f"{step} {index}",), blocks) for index in (1, 2, 3))
    sections = (Section((title,), rounds), Section((distances,), closing))
    return Document(title, sections, language, ("Course 101", "2027"), CONTROLS)


def oversized(language="en"):
    squares = joined("+", [maths("(#a - #b)^2", a=f"{i}.25", b=100 + i) for i in range(10)])
    terms = joined("+", [number(1000 + i) for i in range(40)])
    members = maths(r"S_1 = \set{#all}", all=joined(",", [number(i) for i in range(1, 70)]))
    wide = Matrix(tuple(tuple(number(f"-{i}{j}.125") for j in range(14)) for i in range(1, 3)))
    long = (
        maths(r"d = \sqrt{#s} = \frac{#t}{40} ≈ 12", s=squares, t=terms),
        maths(r"\norm{#t}^2 = #m", t=terms, m=wide),
        maths("d_#name = 1", name=Symbol("text", "long name " * 15)),
        maths("d(#name) = 1", name=Symbol("text", "long name " * 15)),
    )
    sentence = WORDS[language][4]
    blocks = (
        table("Matrix", ["", *(f"c{j}" for j in range(20))], [[f"r{i}", *range(9980, 10000)] for i in range(20)]),
        table("Rows", ["no", "value"], [[f"row{i}", i] for i in range(80)]),
        Equations(long),
        Paragraph((sentence, long[0], " ", "W" * 150, " ", members, " ", sentence * 60)),
        table("Prose", ["no", "why", "members"], [[i, sentence * 4, members] for i in range(3)], prose=True),
        table("Names", ["name " * 30, "x"], [["m" * 120, members]]),
        table("Form", ["", *map(str, range(16))], [["Pm", *[Cell((), "input")] * 16]]),
        Bullets(((sentence * 3,),) * 14),
    )
    return document(Section((sentence * 3,), blocks), language=language, title="Long" * 30)


def hostile(names=NAMES):
    blocks = (
        *(Paragraph((name,)) for name in names),
        Bullets(tuple((name,) for name in names)),
        table(names[0], ["name", "formula"], [[name, maths("d(#x)", x=Symbol("text", name))] for name in names]),
        Equations(tuple(maths("x_#x = 1", x=Symbol("text", name)) for name in names)),
        Paragraph(("line\nbreak\x00\x1b\ttab",)),
        Figure(plot(names), (names[1],)),
    )
    return Document(" ".join(names[:8]), (Section((" ".join(names[:10]),), blocks),), "en", names[:3], CONTROLS)


def papers(count):
    blocks = solution().blocks[0].blocks[0].blocks[:-1]
    return document(*(Section((f"Variant {i}",), blocks, new_page=True) for i in range(count)), title="")
