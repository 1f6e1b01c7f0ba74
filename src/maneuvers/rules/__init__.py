"""Rules as data: their types, their wording and a table's changes to them. Nothing here plays them."""
