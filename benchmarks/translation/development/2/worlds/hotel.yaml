bounds: [0, 0, 44, 26]
start: [4, 13, 0]
places:
  ground floor hall: {box: [0, 9, 44, 17], aliases: [hall]}
  concierge desk: {box: [10, 10, 13, 12], aliases: [concierge]}
  service lift: {box: [40, 11, 43, 15], aliases: [elevator]}
  Suite 7: {box: [1, 19, 6, 25]}
  Suite 8: {box: [8, 19, 13, 25]}
  spa: {box: [15, 19, 20, 25], aliases: [wellness centre]}
  pool: {box: [22, 19, 28, 25]}
  pool bar: {box: [30, 19, 34, 25]}
  linen room: {box: [37, 19, 42, 25], aliases: [housekeeping]}
  O'Malley's: {box: [1, 1, 6, 7], aliases: [pub]}
  crêperie: {box: [8, 1, 13, 7]}
  ballroom: {box: [15, 1, 24, 7]}
  lost and found: {box: [26, 1, 30, 7]}
  shuttle stop: {box: [32, 1, 36, 7]}
  first class lounge: {box: [38, 1, 43, 7]}
