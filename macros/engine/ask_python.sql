{# Runs a method of the engine's `Actions` (`python/phenorisk/invocation.py`) on keyword arguments. #}
{% macro ask_python(action) -%}
    {%- do stop_with(adapter.dispatch('ask_python', 'phenorisk')(action, kwargs)) if execute -%}
{%- endmacro %}

{% macro default__ask_python(action, arguments) -%}
    {%- set query = 'select ask_phenorisk(%s, %s)' % (text_literal(action), text_literal(tojson(arguments))) -%}
    {{ return(run_query(query)[0][0]) }}
{%- endmacro %}

{% macro spark__ask_python(action, arguments) -%}
    {{ return(adapter.ask(action, arguments) if action != 'prepare_to_train' else '') }}
{%- endmacro %}

{# The numerical libraries take seconds to load, which can pass while the SQL runs. #}
{% macro prepare_to_train() -%}
    {%- if flags.WHICH in ('build', 'run') and 'model.phenorisk.fits' in selected_resources -%}
        {%- do ask_python('prepare_to_train') -%}
    {%- endif -%}
{%- endmacro %}
