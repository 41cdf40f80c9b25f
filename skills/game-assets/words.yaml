asks:
  - say: game (asset|prop|item|character|art), game ready, for (my|our|a|the) game, unity, unreal, godot
    role: occasion
