{# Runs a method of the engine's `Actions` (`python/phenorisk/invocation.py`) on keyword arguments. #}
{% macro ask_python(action) -%}
    {%- if execute and on_spark() -%}
        {%- do stop_with(adapter.ask(action, kwargs)) -%}
    {%- elif execute -%}
        {%- set query = 'select ask_phenorisk(%s, %s)' % (text_literal(action), text_literal(tojson(kwargs))) -%}
        {%- do stop_with(run_query(query)[0][0]) -%}
    {%- endif -%}
{%- endmacro %}

{# The numerical libraries take seconds to load, which can pass while the SQL runs. #}
{% macro prepare_to_train() -%}
    {%- if flags.WHICH in ('build', 'run') and 'model.phenorisk.fits' in selected_resources -%}
        {%- do ask_python('prepare_to_train') if not on_spark() -%}
    {%- endif -%}
{%- endmacro %}
