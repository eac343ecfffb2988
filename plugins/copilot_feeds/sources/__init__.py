"""Files to sheets of text cells. Nothing here knows what a column means."""
