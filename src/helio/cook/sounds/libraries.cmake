# Sound files are read through the audio module, which also plays them compressed.
