{# Word. The items come first, then the other parts of the package. Word refuses elements out of the schema's order. #}
{% set prolog = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>' %}
{% set schemas = "http://schemas.openxmlformats.org" %}
{% set links = schemas + "/officeDocument/2006/relationships" %}
{% set w = 'xmlns:w="%s/wordprocessingml/2006/main"' % schemas %}
{% set tints = {"deciding": "DADADA", "wrong": "F6CFCB", "follows": "FDF0C4", "review": "DDE9F8"} %}

{% macro p(style, runs, properties="") %}
<w:p><w:pPr><w:pStyle w:val="{{ style }}"/>{{ properties }}</w:pPr>{{ runs }}</w:p>
{%- endmacro %}

{% macro rules(sides, size=4) %}
{% for side in sides %}<w:{{ side }} w:val="single" w:sz="{{ size }}" w:space="0" w:color="000000"/>{% endfor %}
{% endmacro %}

{% macro document(front, body) %}
{{ prolog }}
<w:document {{ w }} xmlns:r="{{ links }}" xmlns:m="{{ schemas }}/officeDocument/2006/math" xmlns:wp="{{ schemas }}/drawingml/2006/wordprocessingDrawing" xmlns:a="{{ schemas }}/drawingml/2006/main" xmlns:pic="{{ schemas }}/drawingml/2006/picture">
<w:body>
{{ p("Title", (front.title,) | inline) if front.title else "" }}
{{ p("Subtitle", (front.byline | join(" · "),) | inline) if front.byline else "" }}
{{ body or p("Normal", "") }}
<w:sectPr>
{% if front.numbered %}
<w:footerReference w:type="default" r:id="footer"/>
{% endif %}
<w:pgSz w:w="11906" w:h="16838"/>
<w:pgMar w:top="1134" w:right="1134" w:bottom="1247" w:left="1134" w:header="567" w:footer="567" w:gutter="0"/>
</w:sectPr>
</w:body>
</w:document>
{% endmacro %}

{% macro heading(item) %}
{{ p("Heading%d" % ([item.level, 4] | min), item.text | inline, "<w:pageBreakBefore/>" if item.new_page else "") }}
{% endmacro %}

{% macro paragraph(item) %}
{{ p({"note": "Note", "answer": "Answer"}.get(item.role, "Normal"), item.text | inline, "<w:keepNext/>" if item.role == "lead" else "") }}
{% endmacro %}

{% macro bullets(item) %}
{% for text in item.items %}
{{ p("ListBullet", text | inline) }}
{% endfor %}
{% endmacro %}

{% macro equation(line) %}
{% set body %}<m:oMathPara><m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr><m:oMath>{{ line.formula | math }}</m:oMath></m:oMathPara>{% endset %}
{{ p("Equation", body, '<w:ind w:left="%d"/>' % (2 * INDENT) | twips if line.continues else "") }}
{% endmacro %}

{% macro display(item) %}
{% if item.columns == 1 %}
{% for line in item.lines %}{{ equation(line) }}{% endfor %}
{% else %}
{% set width = (item.width + INDENT / item.columns) | twips %}
{% set rows %}
{% for row in item.rows %}
<w:tr>
{% for place in range(item.columns) %}
<w:tc><w:tcPr><w:tcW w:w="{{ width }}" w:type="dxa"/></w:tcPr>{{ equation(row[place]) if place < row | length else p("Spacer", "") }}</w:tc>
{% endfor %}
</w:tr>
{% endfor %}
{% endset %}
{{ table([width] * item.columns, "", 0, rows) }}
{% endif %}
{% endmacro %}

{% macro table(widths, properties, margin, rows) %}
<w:tbl>
<w:tblPr><w:tblW w:w="{{ widths | sum }}" w:type="dxa"/><w:jc w:val="center"/>{{ properties }}<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="{{ margin }}" w:type="dxa"/><w:right w:w="{{ margin }}" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tblGrid>{% for width in widths %}<w:gridCol w:w="{{ width }}"/>{% endfor %}</w:tblGrid>
{{ rows }}
</w:tbl>
{{ p("Spacer", "") }}
{% endmacro %}

{# Panels stand side by side in the cells of a table with no rules. #}
{% macro shelf(panels) %}
{% if panels | length == 1 %}
{{ panels[0][1] }}
{% else %}
{% set widths = [] %}
{% set row %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
{% for panel, body in panels %}
{% set _ = widths.append((panel.width + GUTTER * (loop.length - 1) / loop.length) | twips) %}
<w:tc><w:tcPr><w:tcW w:w="{{ widths[-1] }}" w:type="dxa"/></w:tcPr>{{ body | replace("<w:keepNext/>", "") }}</w:tc>
{% endfor %}
</w:tr>
{% endset %}
{{ table(widths, "", 0, row) }}
{% endif %}
{% endmacro %}

{% macro stack(grids) %}{{ grids | join }}{% endmacro %}

{% macro cell(text, grid, index, keep, style="plain", header=false) %}
{% set column = grid.columns[index] %}
{% set sides = ["bottom"] * header + ["right"] * (index + 1 == grid.stubs and not column.left) %}
<w:tc><w:tcPr><w:tcW w:w="{{ (column.width + PADDING) | twips }}" w:type="dxa"/>
{%- if sides %}<w:tcBorders>{{ rules(sides) }}</w:tcBorders>{% endif %}
{%- if style in tints %}<w:shd w:val="clear" w:color="auto" w:fill="{{ tints[style] }}"/>{% endif %}
<w:vAlign w:val="{{ "top" if column.left else "center" }}"/></w:tcPr>
{{- p("DecidingCell" if style == "deciding" else "Cell", (text + ("\xa0" + MARKS[style],) if style in MARKS else text) | inline,
      "<w:keepNext/>" * keep + '<w:jc w:val="left"/>' * column.left) }}</w:tc>
{% endmacro %}

{% macro grid(item) %}
{% set widths = [] %}
{% for column in item.columns %}{% set _ = widths.append((column.width + PADDING) | twips) %}{% endfor %}
{% set rows %}
{% if item.header %}
<w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>
{% for text in item.header %}{{ cell(text, item, loop.index0, true, header=true) }}{% endfor %}
</w:tr>
{% endif %}
{% for row in item.rows %}
{% set keep = not (item.long or loop.last) %}
<w:tr><w:trPr><w:cantSplit/>{{ '<w:trHeight w:val="%d"/>' % INPUT_HEIGHT | twips if item.form else "" }}</w:trPr>
{% for each in row %}{{ cell(each.text, item, loop.index0, keep, each.style) }}{% endfor %}
</w:tr>
{% endfor %}
{% endset %}
{% set sides = ("top", "left", "bottom", "right", "insideH", "insideV") if item.form else ("top", "bottom") %}
{{ p("Caption", item.caption | inline, "<w:keepNext/>") if item.caption else "" }}
{{ table(widths, "<w:tblBorders>%s</w:tblBorders>" % rules(sides, 6), 60, rows) }}
{% endmacro %}

{% macro picture(item) %}
{% set number = embed(item) %}
{% set width = 635 * item.drawn_width | twips %}
{% set size = 'cx="%d" cy="%d"' % (width, width * item.drawing.height / item.drawing.width) %}
{% set name = 'id="%d" name="figure%d.png" descr="%s"' % (number, number, item.caption | plain | escape) %}
{% set drawing %}
<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {{ size }}/><wp:docPr {{ name }}/>
<a:graphic><a:graphicData uri="{{ schemas }}/drawingml/2006/picture"><pic:pic>
<pic:nvPicPr><pic:cNvPr {{ name }}/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="figure{{ number }}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {{ size }}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>
</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>
{% endset %}
{{ p("Cell", drawing, "<w:keepNext/>") }}
{{ p("Caption", item.caption | inline) }}
{% endmacro %}

{% macro style(id, name, paragraph="", size=0, bold=false) %}
<w:style w:type="paragraph" w:styleId="{{ id }}"><w:name w:val="{{ name }}"/><w:basedOn w:val="Normal"/><w:qFormat/>
<w:pPr>{{ paragraph }}</w:pPr><w:rPr>{{ "<w:b/>" * bold }}{{ '<w:sz w:val="%d"/>' % (2 * size) if size else "" }}</w:rPr></w:style>
{% endmacro %}

{% macro styles() %}
{% set centred = '<w:jc w:val="center"/>' %}
{% set spacing = '<w:spacing w:before="%d" w:after="%d"/>' %}
{{ prolog }}
<w:styles {{ w }}>
<w:docDefaults>
<w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="SimSun" w:cs="Times New Roman"/><w:sz w:val="22"/><w:lang w:val="{{ "ru-RU" if language == "ru" else "en-GB" }}" w:eastAsia="zh-CN"/></w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:spacing w:after="110" w:line="252" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
{{ style("Title", "Title", spacing % (0, 120) + centred, 17, true) }}
{{ style("Subtitle", "Subtitle", spacing % (0, 240) + centred) }}
{% for size in (14, 12, 11, 11) %}
{{ style("Heading%d" % loop.index, "heading %d" % loop.index, "<w:keepNext/><w:keepLines/>" + spacing % (260, 100) + '<w:outlineLvl w:val="%d"/>' % loop.index0, size, true) }}
{% endfor %}
{{ style("Note", "Note", size=9.5) }}
{{ style("Answer", "Answer", "<w:keepLines/><w:pBdr>%s</w:pBdr>" % rules(("top", "left", "bottom", "right")) | replace('space="0"', 'space="5"') + spacing % (180, 180) + '<w:ind w:left="110" w:right="110"/>') }}
{{ style("ListBullet", "List Bullet", '<w:numPr><w:numId w:val="1"/></w:numPr>' + spacing % (0, 70)) }}
{{ style("Equation", "Equation", spacing % (0, 90) + '<w:ind w:left="%d"/>' % INDENT | twips) }}
{{ style("Caption", "caption", spacing % (60, 60) + centred, 10) }}
{{ style("Cell", "Cell", spacing % (25, 25) + centred) }}
{{ style("DecidingCell", "Deciding Cell", spacing % (25, 25) + centred, bold=true) }}
{{ style("Spacer", "Spacer", '<w:spacing w:after="0" w:line="120" w:lineRule="exact"/>') }}
</w:styles>
{% endmacro %}

{% macro numbering() %}
{{ prolog }}
<w:numbering {{ w }}>
<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="bullet"/><w:pStyle w:val="ListBullet"/><w:lvlText w:val="•"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="400" w:hanging="260"/></w:pPr></w:lvl></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
</w:numbering>
{% endmacro %}

{# Without this, Word opens the file in compatibility mode. #}
{% macro settings() %}
{{ prolog }}
<w:settings {{ w }}><w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>
{% endmacro %}

{% macro footer() %}
{{ prolog }}
<w:ftr {{ w }}>{{ p("Cell", '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>') }}</w:ftr>
{% endmacro %}

{% set parts = ("styles", "numbering", "settings", "footer") %}

{% macro content_types() %}
{% set word = "application/vnd.openxmlformats-officedocument.wordprocessingml" %}
{{ prolog }}
<Types xmlns="{{ schemas }}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Default Extension="png" ContentType="image/png"/>
<Override PartName="/word/document.xml" ContentType="{{ word }}.document.main+xml"/>
{% for part in parts %}
<Override PartName="/word/{{ part }}.xml" ContentType="{{ word }}.{{ part }}+xml"/>
{% endfor %}
</Types>
{% endmacro %}

{% macro package_links() %}
{{ prolog }}
<Relationships xmlns="{{ schemas }}/package/2006/relationships">
<Relationship Id="document" Type="{{ links }}/officeDocument" Target="word/document.xml"/>
</Relationships>
{% endmacro %}

{% macro document_links() %}
{{ prolog }}
<Relationships xmlns="{{ schemas }}/package/2006/relationships">
{% for part in parts %}
<Relationship Id="{{ part }}" Type="{{ links }}/{{ part }}" Target="{{ part }}.xml"/>
{% endfor %}
{% for _ in images %}
<Relationship Id="figure{{ loop.index }}" Type="{{ links }}/image" Target="media/figure{{ loop.index }}.png"/>
{% endfor %}
</Relationships>
{% endmacro %}
