# This site is invented and its commands are model-labelled.
bounds: [0, 0, 26, 26]
start: [3, 10, 0]
places:
  "foyer": {box: [2, 2, 6, 6], aliases: ["lobby"]}
  "registration": {box: [8, 2, 12, 6], aliases: ["check-in"]}
  "Hall A": {box: [14, 2, 18, 6]}
  "Hall B": {box: [20, 2, 24, 6]}
  "auditorium": {box: [2, 8, 6, 12]}
  "auditorium stage": {box: [5, 9, 7, 11]}
  "Room 101": {box: [14, 8, 18, 12]}
  "Room 102": {box: [20, 8, 24, 12]}
  "Speakers' Lounge": {box: [2, 14, 6, 18], aliases: ["green room"]}
  "food and drink": {box: [8, 14, 12, 18], aliases: ["catering"]}
  "cloakroom": {box: [14, 14, 18, 18]}
  "First Class Suite": {box: [20, 14, 24, 18]}
  "shuttle stop": {box: [2, 20, 6, 24]}
  "Salle Lumière": {box: [8, 20, 12, 24]}
  "press office": {box: [14, 20, 18, 24]}
  "service bay": {box: [20, 20, 24, 24]}
