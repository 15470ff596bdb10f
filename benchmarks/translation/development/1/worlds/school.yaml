bounds: [0, 0, 40, 24]
start: [4, 12, 0]
places:
  main building: {box: [0, 0, 26, 24]}
  library: {box: [1, 1, 5, 6]}
  gym: {box: [7, 1, 11, 6], aliases: [sports hall]}
  canteen: {box: [13, 1, 17, 6], aliases: [cafeteria, lunch room]}
  teachers' lounge: {box: [19, 1, 24, 6], aliases: [staff room]}
  Room 101: {box: [1, 18, 5, 23]}
  Room 102: {box: [7, 18, 11, 23]}
  first grade: {box: [13, 18, 17, 23]}
  arts and crafts: {box: [19, 18, 24, 23], aliases: [art room]}
  principal's office: {box: [10, 10, 13, 14]}
  science lab: {box: [16, 10, 19, 14]}
  computer lab: {box: [21, 10, 24, 14]}
  playground: {box: [28, 1, 34, 8], aliases: [yard]}
  bus stop: {box: [36, 10, 39, 14]}
  gym shed: {box: [29, 18, 33, 22]}
