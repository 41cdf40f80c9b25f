asks:
  - say: >-
      meeting, stand up, (board|team|client|sales) (call|update|review), quarterly review,
      for (my|our|the) (boss|manager|board|team|colleagues|management), write (this|it|these) up
    role: occasion
reads:
  - {say: "present, presenting", params: {make: [deck]}}
