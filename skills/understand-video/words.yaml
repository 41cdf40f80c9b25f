files: video, clip, footage, film, movie, recording, screencast, mp4, mov
reads:
  - say: how long, length, duration, resolution, dimension, frame rate, fps, codec, how (big|large|wide|tall), aspect ratio, size
    params: {detail: facts}
  - say: transcript, transcription, transcribe, said, spoken, (he|she|they|speaker|narrator) say, talk about, language
    params: {detail: speech}
like: understand-audio
