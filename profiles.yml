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
          config:
            cdm: "{{ env_var('PHENORISK_CDM', '') }}"
            vocabulary: "{{ env_var('PHENORISK_VOCABULARY', '') }}"
            screening: "{{ env_var('PHENORISK_SCREENING', '') }}"
            demo_people: "{{ env_var('PHENORISK_DEMO_PEOPLE', '') }}"
            threads: "{{ env_var('PHENORISK_THREADS', '') }}"
            memory_limit: "{{ env_var('PHENORISK_MEMORY_LIMIT', '') }}"
