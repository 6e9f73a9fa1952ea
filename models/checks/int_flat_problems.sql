with input_problems as (
    select
        'Setting parts' as place,
        concat(
            'it lacks screening, so the screening table would not be read; add that part, or ',
            'take the table out of PHENORISK_SCREENING and databases.yml'
        ) as fault
    from {{ source('omop', 'screening_columns') }}
    where not {{ runs('screening') }}
)

{{ list_problems(['input_problems']) }}
