phenorisk:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('PHENORISK_OUTPUT', '') or 'output' }}/phenorisk.duckdb"
      threads: 2
      config_options:
        # BI tools ship older DuckDB drivers, which cannot open the newest file format.
        storage_compatibility_version: v1.2.0
        autoinstall_known_extensions: false
        # Joins run as written, larger side first. DuckDB cannot estimate how many records a concept
        # set matches, and a wrong guess costs gigabytes.
        disabled_optimizers: join_order,build_side_probe_side
        enable_external_file_cache: false
      plugins:
        - module: phenorisk.plugin
    spark:
      # dbt-spark's session method, with Python models. docs/spark.md has the settings.
      type: phenorisk_spark
      output: "{{ env_var('PHENORISK_OUTPUT', '') or 'output' }}"
      schema: "{{ env_var('PHENORISK_SPARK_SCHEMA', '') or 'phenorisk' }}"
      threads: 3
