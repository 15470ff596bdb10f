# This site is invented and its commands are model-labelled.
bounds: [0, 0, 26, 26]
start: [9, 4, 0]
places:
  "reception": {box: [11, 3, 13, 5], aliases: ["front desk"]}
  "waiting room": {box: [8, 2, 12, 6]}
  "Consulting Room 1": {box: [14, 2, 18, 6]}
  "Consulting Room 2": {box: [20, 2, 24, 6]}
  "pharmacy": {box: [2, 8, 6, 12], aliases: ["dispensary"]}
  "operating theatre": {box: [8, 8, 12, 12], aliases: ["theatre"]}
  "X-ray room": {box: [14, 8, 18, 12]}
  "kennels": {box: [20, 8, 24, 12]}
  "cat ward": {box: [2, 14, 6, 18]}
  "isolation ward": {box: [8, 14, 12, 18]}
  "first aid station": {box: [14, 14, 18, 18]}
  "Vet's Office": {box: [20, 14, 24, 18]}
  "charger": {box: [2, 20, 6, 24], aliases: ["dock"]}
  "laundry": {box: [8, 20, 12, 24]}
