bounds: [0, 0, 70, 40]
start: [6, 20, 0]
places:
  farmyard: {box: [0, 10, 30, 30], aliases: [yard]}
  barn: {box: [2, 23, 8, 29]}
  workshop: {box: [12, 23, 18, 29]}
  wash and grade: {box: [22, 23, 28, 29]}
  pump house: {box: [12, 11, 16, 15]}
  Greenhouse 1: {box: [2, 1, 10, 8]}
  Greenhouse 2: {box: [14, 1, 22, 8]}
  north field: {box: [34, 30, 52, 39]}
  south field: {box: [34, 1, 52, 10]}
  orchard: {box: [56, 26, 69, 39]}
  orchard gate: {box: [56, 20, 59, 23]}
  duck pond: {box: [38, 17, 44, 23], aliases: [pond]}
  Renée's cottage: {box: [60, 2, 67, 9]}
  compost heap: {box: [2, 33, 7, 38], aliases: [muck pile]}
  tractor stop: {box: [48, 18, 52, 22]}
  solar dock: {box: [23, 11, 26, 14], aliases: [charger, base]}
