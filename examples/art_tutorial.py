"""The paper's art tutorial: python examples/art_tutorial.py VIDEO VOICE_TRACK [PROVIDER:MODEL]

With no model, the words are those of the voice track, which the `local` extra transcribes.
"""

import sys
from pathlib import Path

from omniio_langgraph import create_omni_graph

video, voice, *model = sys.argv[1:]
request = (
    'Turn this drawing video and its voice track into a lesson for beginners, called "Draw With Me": '
    "a narrated 20-second video, a step guide in 4 steps, and a checklist card to practise from."
)
state = create_omni_graph(*model).invoke({"messages": [("user", request)], "attachments": [Path(video), Path(voice)]})

print(state["messages"][-1].text, file=sys.stderr)
for asset_id in state["deliverables"]:
    print(Path(".omniio", state["assets"][asset_id]["path"]))
