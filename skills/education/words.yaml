asks:
  - say: >-
      lesson, lecture, masterclass, course (on|about|for|material), (teaching|learning|study|classroom) (material|pack|resources),
      (my|our) (class|students|pupils), teach (this|it|these), teaching
    role: occasion
reads:
  - {say: "homework, to read, self study", params: {make: [handout]}}
