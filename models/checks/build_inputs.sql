{{ config(
    post_hook="{{ ask_python('adopt_inputs', is_study_folder=project_name == 'phenorisk') }}"
) }}
{{ after_host_models() }}

select * from {{ source('omop', 'inputs') }}
