# This site is invented and its commands are model-labelled.
bounds: [0, 0, 36, 26]
start: [3, 3, 0]
places:
  day room: {box: [1, 1, 12, 8], aliases: [lounge]}
  piano corner: {box: [8, 5, 11, 7.5]}
  dining room: {box: [15, 1, 21, 7]}
  kitchen: {box: [24, 1, 28, 7]}
  laundry: {box: [31, 1, 35, 7]}
  nurses' station: {box: [1, 11, 5, 15]}
  first aid room: {box: [8, 11, 12, 15]}
  medicine store: {box: [15, 11, 19, 15], aliases: [meds room]}
  salon: {box: [22, 11, 26, 15], aliases: [hairdresser's]}
  base: {box: [31, 11, 34, 14], aliases: [dock]}
  Mrs. Pellow's room: {box: [1, 19, 5, 24]}
  Zoë's room: {box: [8, 19, 12, 24]}
  bedroom 4: {box: [15, 19, 19, 24]}
  bedroom 5: {box: [22, 19, 26, 24]}
  conservatory: {box: [29, 19, 35, 24], aliases: [sun room]}
