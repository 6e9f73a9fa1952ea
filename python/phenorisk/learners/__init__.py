"""One file for each `algorithm` of the designs. docs/learners.md says how to add one."""
