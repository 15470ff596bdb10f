bounds: [0, 0, 16, 12]
start: [2, 6, 0]
places:
  hallway: {box: [0, 4.5, 16, 7.5], aliases: [corridor]}
  kitchen: {box: [0, 0, 4, 4]}
  living room: {box: [4.5, 0, 9, 4], aliases: [lounge]}
  rug: {box: [6, 1, 7.5, 2.5], aliases: [carpet]}
  balcony: {box: [9.5, 0, 12, 4]}
  pantry: {box: [13, 0, 16, 4]}
  Zoë's room: {box: [0, 8, 3, 12]}
  master bedroom: {box: [3.5, 8, 6.5, 12]}
  guest bedroom: {box: [7, 8, 10, 12], aliases: [spare room]}
  bathroom: {box: [10.5, 8, 12.5, 12], aliases: [loo]}
  study: {box: [13, 8, 16, 12], aliases: [office]}
  front door: {box: [14.5, 5, 16, 7], aliases: [entrance]}
  charging dock: {box: [8, 6.5, 9, 7.5], aliases: [charger]}
