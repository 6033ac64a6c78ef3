{# Moodle's XML question format. `text` escapes; the HTML is escaped once more, so nothing in it can end an element. #}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for category in categories %}
  <question type="category">
    <category><text>{{ text(category.path) }}</text></category>
  </question>
  {% for question in category.questions %}
  <question type="cloze">
    <name><text>{{ text(question.name) }}</text></name>
    <questiontext format="html"><text>{{ question.text | e }}</text></questiontext>
    <generalfeedback format="html">
      <text>{{ question.feedback | e }}</text>
      {% for name, picture in question.pictures.items() %}
      <file name="{{ name }}" path="/" encoding="base64">{{ picture }}</file>
      {% endfor %}
    </generalfeedback>
    <penalty>0</penalty>
  </question>
  {% endfor %}
{% endfor %}
</quiz>
