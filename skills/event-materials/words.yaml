asks:
  - say: >-
      event, party, wedding, birthday, anniversary, festival, concert, conference, exhibition, gala, fundraiser,
      meetup, open (day|house|evening), (grand opening|opening night), reunion
    role: occasion
reads:
  - {say: "wedding, birthday, anniversary, reunion", params: {make: [invitation, music]}}
