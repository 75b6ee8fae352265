<?xml version="1.0" encoding="UTF-8"?>
{# Escaped HTML has no ">" in its text, so it cannot end the CDATA. #}
{% macro html(text) %}<text><![CDATA[{{ text | safe }}]]></text>{% endmacro %}
<quiz>
{% for question, items in groups %}
{% set name = "Question %02d" | format(loop.index) %}
<question type="category">
  <category><text>$course$/top/{{ category }}/{{ name }} ({{ question.points }} points)</text></category>
</question>
{% for item in items %}
<question type="{{ 'multichoice' if item.choices else 'shortanswer' if item.typed else 'essay' }}">
  <name><text>{{ name }}, variant {{ "%02d" | format(loop.index) }}</text></name>
  <questiontext format="html">{{ html(item.text) }}</questiontext>
  <defaultgrade>{{ question.points }}</defaultgrade>
  {% if item.choices %}
  <generalfeedback format="html">{{ html(item.feedback) }}</generalfeedback>
  <single>true</single>
  <shuffleanswers>false</shuffleanswers>
  <answernumbering>ABCD</answernumbering>
  {% for text, is_right, why in item.choices %}
  <answer fraction="{{ 100 if is_right else 0 }}" format="html">
    {{ html(text) }}
    <feedback format="html">{{ html(why) }}</feedback>
  </answer>
  {% endfor %}
  {% elif item.typed %}
  <generalfeedback format="html">{{ html(item.feedback) }}</generalfeedback>
  <usecase>0</usecase>
  {% for answer in item.typed %}
  <answer fraction="100"><text>{{ answer }}</text></answer>
  {% endfor %}
  {% else %}
  <responseformat>monospaced</responseformat>
  <responsefieldlines>25</responsefieldlines>
  <graderinfo format="html">{{ html(item.feedback) }}</graderinfo>
  {% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
