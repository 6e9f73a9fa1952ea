name: dbt_phenorisk_spark
version: 1.0.0
config-version: 2
