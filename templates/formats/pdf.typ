<# The Typst source of a PDF. Each macro prints one kind of item. The layout expects lines of 43.8 em. #>
<% macro document(front, body, cjk_fonts) %>
<% set cjk = cjk_fonts | map("string") | join(", ") %>
#set page(paper: "a4", margin: (x: 20mm, top: 20mm, bottom: 22mm), numbering: << '"1"' if front.numbered else "none" >>)
<% if papers %>
<# Each sheet names its paper, in case they come apart. A `set page` for each paper would take quadratic time. #>
#set page(footer: align(center, text(size: 9pt, context state("paper").get())))
<% endif %>
<% if front.language == "zh" %>
<# Quotation marks, dashes and dots are in both fonts, and Chinese wants its own. #>
#let fonts = ((name: "New Computer Modern", covers: "latin-in-cjk"), << cjk >>, "New Computer Modern")
<% else %>
#let fonts = ("New Computer Modern", << cjk >>)
<% endif %>
#set text(font: fonts, size: 11pt, lang: "<< front.language >>", top-edge: 0.75em, bottom-edge: -0.2em)
<# These fonts would turn a name's -- into a dash. #>
#set text(ligatures: false)
#set par(justify: true, leading: << "0.5em" if front.language == "zh" else "0.32em" >>, spacing: 0.8em)
#set list(indent: 0.5em, spacing: 0.5em)
#set math.mat(column-gap: 0.9em)
#set table(inset: (x: 0.5em, y: 0.3em), stroke: none)
#show "≈": set text(font: "New Computer Modern Math")
#show table: set par(justify: false)
#show math.equation: set text(font: ("New Computer Modern Math", << cjk >>), weight: 400)
#show math.equation.where(block: true): set align(left)
#show math.equation.where(block: true): set block(spacing: 0.65em)
#show heading: set block(above: 1.35em, below: 0.7em)
#show heading: set par(justify: false)
#show heading.where(level: 1): set text(size: 13.5pt)
#show heading.where(level: 2): set text(size: 11.5pt)
#let words(body) = text(font: fonts, body)
#let gap = box(width: 4em, height: 1em, stroke: (bottom: 0.4pt))
#let caption(body) = { set par(justify: false); text(size: 10pt, body) }
#let tint = (deciding: luma(218), wrong: rgb("f6cfcb"), follows: rgb("fdf0c4"), review: rgb("dde9f8"))

<% if front.title or front.byline %>
#block(width: 100%, below: 1.6em, {
  set align(center)
  set par(justify: false)
<% if front.title %>
  block(text(size: 17pt, weight: "bold", << front.title | string >>))
<% endif %>
<% if front.byline %>
  block(<< front.byline | join(" · ") | string >>)
<% endif %>
})
<% endif %>

<< body >>
<# Last, so that in a batch Typst can reuse the layout of whatever the documents share. #>
#set document(title: << front.title | replace("\u200b", "") | string if front.title else "none" >>)
<% endmacro %>

<% macro heading(item) %>
<% if item.new_page %>
#pagebreak(weak: true)
<% endif %>
<% if papers and item.level == 1 %>
#state("paper").update(<< item.text | argument >>)
<% endif %>
#heading(level: << item.level >>, [<< item.text | inline(bold=true) >>])
<% endmacro %>

<% macro paragraph(item) %>
<% set par = "par(justify: false)" if item.text | ragged else "par" %>
<% if item.role == "answer" %>
#block(width: 100%, inset: 0.7em, stroke: 0.6pt, above: 1em, below: 1em, breakable: << (item.text | plain | length > 600) | lower >>, << par >>[<< item.text | inline >>])
<% elif item.role == "note" %>
#text(size: 9.5pt, << par >>[<< item.text | inline >>])
<% elif item.role == "lead" %>
#block(sticky: true, width: 100%, << par >>[<< item.text | inline >>])
<% else %>
#<< par >>[<< item.text | inline >>]
<% endif %>
<% endmacro %>

<% macro bullets(item) %>
#list(<% for text in item.items %><< text | argument >>, <% endfor %>)
<% endmacro %>

<% macro display(item) %>
#pad(left: << INDENT | em >>, y: 0.1em)[
<% if item.columns > 1 %>
#grid(columns: (<< item.width | em >>,) * << item.columns >>, row-gutter: 0.65em, align: horizon,
<% for line in item.lines %>
$ << line.formula | math >> $,
<% endfor %>
)
<% else %>
<% for line in item.lines %>
$ <% if line.continues %>#h(<< INDENT | em >>) <% endif %><< line.formula | math >> $
<% endfor %>
<% endif %>
]
<% endmacro %>

<% macro shelf(panels) %>
#block(width: 100%, above: 1.1em, below: 1.1em, breakable: << (panels[0][0].long | default(false)) | lower >>, align(center,
<% if panels | length == 1 %>
<< panels[0][1] >>
<% else %>
grid(columns: (<% for panel, _ in panels %><< panel.width | em >>, <% endfor %>), column-gutter: << GUTTER | em >>,
<< panels | map("last") | join(",") >>)
<% endif %>
))
<% endmacro %>

<% macro stack(grids) %>
stack(spacing: 1em, << grids | map("trim") | join(", ") >>)
<% endmacro %>

<% macro cell(item) %>
<% if item.style == "deciding" %>
table.cell(fill: tint.deciding, strong[<< item.text | inline(bold=true) >>])
<%- elif item.style in MARKS %>
table.cell(fill: tint.<< item.style >>)[<< item.text | inline >>~<< MARKS[item.style] | escape >>]
<%- else %>
<< item.text | argument >>
<%- endif %>
<% endmacro %>

<% macro grid(item) %>
{
<% if item.caption %>
block(sticky: true, below: 0.45em, caption[<< item.caption | inline >>])
<% endif %>
table(
  columns: (<% for column in item.columns %><< (column.width + 1) | em if column.fixed else "auto" >>, <% endfor %>),
  align: (<% for column in item.columns %><< "left" if column.left else "center + horizon" >>, <% endfor %>),
<% if item.form %>
  stroke: 0.4pt,
  inset: (x, y) => (x: 0.5em, y: if y < << 1 if item.header else 0 >> { 0.3em } else { << ((INPUT_HEIGHT - 0.95) / 2) | em >> }),
<% elif item.stubs and item.stubs < item.columns | length and not item.columns[0].left %>
  table.vline(x: << item.stubs >>, stroke: 0.4pt),
<% endif %>
<% if item.header %>
  table.header(table.hline(stroke: 0.7pt), <% for text in item.header %><< text | argument >>, <% endfor %>table.hline(stroke: 0.4pt)),
<% else %>
  table.hline(stroke: 0.7pt),
<% endif %>
<% for row in item.rows %>
  <%+ for each in row %><< cell(each) if each.text or each.style not in ("input", "plain") else '"\\u{a0}"' >>, <% endfor +%>
<% endfor %>
  table.hline(stroke: 0.7pt),
)
}
<% endmacro %>

<% macro picture(item) %>
{
image(bytes(<< item.drawing | svg | string >>), format: "svg", width: << item.drawn_width | em >>)
<% if item.caption %>
block(above: 0.4em, caption[<< item.caption | inline >>])
<% endif %>
}
<% endmacro %>
