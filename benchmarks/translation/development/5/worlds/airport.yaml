# This site is invented and its commands are model-labelled.
bounds: [0, 0, 60, 40]
start: [5, 5, 0]
places:
  concourse: {box: [1, 1, 26, 11]}
  help point: {box: [20, 6, 24, 10]}
  check-in: {box: [30, 1, 38, 8]}
  security: {box: [41, 1, 47, 8]}
  shuttle stop: {box: [52, 1, 58, 6]}
  Gate A1: {box: [1, 32, 7, 38]}
  Gate A2: {box: [11, 32, 17, 38]}
  Gate B7: {box: [21, 32, 27, 38]}
  Gate B12: {box: [31, 32, 37, 38]}
  first class lounge: {box: [41, 32, 48, 38], aliases: [VIP lounge]}
  crew room: {box: [52, 32, 58, 38]}
  duty free: {box: [1, 17, 9, 25]}
  lost and found: {box: [13, 17, 19, 25], aliases: [lost property]}
  baggage reclaim: {box: [23, 17, 33, 25], aliases: [baggage claim]}
  food court: {box: [37, 17, 46, 25]}
  bureau de change: {box: [51, 17, 57, 25], aliases: [currency exchange]}
