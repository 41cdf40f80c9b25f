"""The rival: the same model with a Python tool, our dependencies and ffmpeg. It runs a model's code, in no sandbox."""
