"""Running text: sentences, numbers, quotations and search. Nothing here knows of files, skills or graphs."""
