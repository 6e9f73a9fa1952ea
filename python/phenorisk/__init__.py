"""Clinical risk prediction over the OMOP Common Data Model."""
