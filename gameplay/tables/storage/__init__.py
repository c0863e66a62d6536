"""How a table is stored: each change is a new version, and the newest are kept in memory."""
