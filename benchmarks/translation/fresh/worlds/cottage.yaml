# This site is invented and its commands are model-labelled.
bounds: [0, 0, 26, 26]
start: [9, 10, 0]
places:
  "kitchen": {box: [2, 2, 6, 6]}
  "sitting room": {box: [8, 2, 12, 6], aliases: ["lounge", "living room"]}
  "master bedroom": {box: [14, 2, 18, 6]}
  "Granny's Bedroom": {box: [20, 2, 24, 6]}
  "bathroom": {box: [11, 9, 13, 11]}
  "hall": {box: [8, 8, 12, 12], aliases: ["hallway"]}
  "porch": {box: [14, 8, 18, 12]}
  "back porch": {box: [20, 8, 24, 12]}
  "pantry": {box: [2, 14, 6, 18], aliases: ["larder"]}
  "conservatory": {box: [8, 14, 12, 18], aliases: ["sun room"]}
  "boots and coats": {box: [14, 14, 18, 18]}
  "Éclair Nook": {box: [20, 14, 24, 18]}
  "charger": {box: [2, 20, 6, 24]}
