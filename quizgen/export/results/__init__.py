"""The files of marking: the sheet to fill in, the report, feedback sheets and gradebooks."""
